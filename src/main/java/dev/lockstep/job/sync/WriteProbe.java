package dev.lockstep.job.sync;

import dev.lockstep.config.WorkDir;
import dev.lockstep.model.StopException;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.ExceptionUtils;

/** When checkpoints keep failing, Flink gives up without their cause. A write of our own shows whether it is the disk. */
final class WriteProbe {
    /** More than a failed checkpoint gives back when its files are removed. */
    private static final int BYTES = 1 << 20;

    private WriteProbe() {}

    /** Throws a clearer failure than the job's, if the work-dir cannot be written. */
    static void explain(Exception failure, WorkDir workDir) {
        if (ExceptionUtils.findThrowableSerializedAware(failure, StopException.class, WriteProbe.class.getClassLoader())
                .isPresent()) {
            return;
        }
        Path probe = new Path(workDir.state(), ".probe");
        try {
            try (OutputStream stream = probe.getFileSystem().create(probe, FileSystem.WriteMode.OVERWRITE)) {
                stream.write(new byte[BYTES]);
            } finally {
                probe.getFileSystem().delete(probe, false);
            }
        } catch (IOException e) {
            throw new StopException(
                    "cannot write to work-dir " + workDir.root() + ": " + e.getMessage()
                            + ". Once that is mended, run resumes from the last checkpoint",
                    failure);
        }
    }
}
