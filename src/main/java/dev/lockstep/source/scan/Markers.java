package dev.lockstep.source.scan;

import dev.lockstep.model.Change;
import dev.lockstep.model.ChangeFormat;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.Failable;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** Changes that the enumerator makes and a reader emits for it. */
public record Markers(String name, byte[] changes) implements Piece<Change> {
    public static Markers of(String name, Consumer<Consumer<Change>> producer) {
        DataOutputSerializer out = new DataOutputSerializer(4096);
        producer.accept(Failable.asConsumer(change -> new ChangeFormat().write(change, out)));
        return new Markers(name, out.getCopyOfBuffer());
    }

    @Override
    public Feed<Change> open() {
        DataInputDeserializer in = new DataInputDeserializer(changes);
        return () -> in.available() == 0 ? null : new ChangeFormat().read(in);
    }
}
