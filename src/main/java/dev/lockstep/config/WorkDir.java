package dev.lockstep.config;

import java.io.Serializable;
import org.apache.flink.core.fs.Path;

/** The folders under a pipeline's {@code work-dir}, on any file system that Flink has. */
public record WorkDir(Path root) implements Serializable {
    /** Checkpoints, savepoints and the record of runs. */
    public Path state() {
        return new Path(root, "state");
    }

    /** The Paimon table. */
    public Path table(String table) {
        return new Path(root, "tables/" + table);
    }

    /** The newest plain snapshot. */
    public Path parquet(String table) {
        return new Path(root, "parquet/" + table);
    }

    /** Holds a folder for each table. */
    public Path deadLetters() {
        return new Path(root, "dead-letters");
    }

    public Path deadLetters(String table) {
        return new Path(deadLetters(), table);
    }
}
