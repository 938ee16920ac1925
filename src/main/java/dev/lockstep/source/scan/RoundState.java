package dev.lockstep.source.scan;

import com.google.common.collect.ImmutableSet;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import java.util.Set;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.types.StringValue;

/**
 * What a checkpoint holds of a {@link RoundSource}.
 *
 * @param finished the names of the stage's pieces that are emitted
 */
record RoundState<R>(R round, Stage stage, Set<String> finished) {
    enum Stage {
        READING,
        TRUNCATING,
        DONE
    }

    record Serializer<R>(WireFormat<R> format) implements SimpleVersionedSerializer<RoundState<R>> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(RoundState<R> state) throws IOException {
            DataOutputSerializer out = new DataOutputSerializer(256);
            out.writeInt(format.version());
            format.write(state.round(), out);
            out.writeUTF(state.stage().name());
            out.writeInt(state.finished().size());
            for (String name : state.finished()) {
                StringValue.writeString(name, out);
            }
            return out.getCopyOfBuffer();
        }

        @Override
        public RoundState<R> deserialize(int version, byte[] bytes) throws IOException {
            if (version != getVersion()) {
                throw new IOException("the state has version " + version
                        + " of a source's rounds, and this release reads version " + getVersion());
            }
            DataInputDeserializer in = new DataInputDeserializer(bytes);
            R round = format.ofVersion(in.readInt()).read(in);
            Stage stage = Stage.valueOf(in.readUTF());
            ImmutableSet.Builder<String> finished = ImmutableSet.builder();
            for (int left = in.readInt(); left > 0; left--) {
                finished.add(StringValue.readString(in));
            }
            return new RoundState<>(round, stage, finished.build());
        }
    }
}
