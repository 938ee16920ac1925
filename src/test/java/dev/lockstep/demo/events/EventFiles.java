package dev.lockstep.demo.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.function.BiConsumerWithException;

/** Workloads as files. */
public final class EventFiles {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private EventFiles() {}

    /** Writes lines of key, tab and value, as {@code changes.files} reads them. */
    public static Outcome write(Workload workload, Spelling spelling, Path file) throws IOException {
        EventWriter writer = new EventWriter(workload, spelling);
        Files.createDirectories(file.toAbsolutePath().getParent());
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            return workload.play(step -> writer.write(
                    step,
                    BiConsumerWithException.unchecked((key, value) -> out.write(
                            Bytes.concat(key, new byte[] {'\t'}, value == null ? NULL : value, new byte[] {'\n'})))));
        }
    }
}
