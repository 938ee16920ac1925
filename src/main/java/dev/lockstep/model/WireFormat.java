package dev.lockstep.model;

import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * How an immutable type is written between tasks and into state. Savepoints name the implementing class, which needs a
 * public constructor without parameters.
 */
public interface WireFormat<T> extends Serializable {
    /** Raise this when the layout of something kept in state changes, and go on reading the earlier ones. */
    default int version() {
        return 1;
    }

    /** The reader of what an earlier version wrote. */
    default WireFormat<T> ofVersion(int written) throws IOException {
        if (written != version()) {
            throw new IOException("the state has version " + written + " of "
                    + getClass().getSimpleName() + ", and this release reads version " + version());
        }
        return this;
    }

    Class<T> type();

    void write(T value, DataOutputView out) throws IOException;

    T read(DataInputView in) throws IOException;

    default WireType<T> typeInformation() {
        return new WireType<>(this);
    }

    default WireSerializer<T> serializer() {
        return new WireSerializer<>(this);
    }
}
