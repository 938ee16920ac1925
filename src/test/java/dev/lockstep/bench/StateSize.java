package dev.lockstep.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.state.api.runtime.SavepointLoader;
import org.slf4j.LoggerFactory;

/** The largest checkpoint or savepoint seen in a folder: its full size, not the increment. */
final class StateSize {
    private final Path folder;
    private final Map<Path, Long> sizes = new HashMap<>();

    StateSize(Path folder) {
        this.folder = folder;
    }

    void look() {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path metadata :
                    files.filter(file -> file.endsWith("_metadata")).toList()) {
                if (!sizes.containsKey(metadata)) {
                    sizes.put(
                            metadata,
                            SavepointLoader.loadSavepointMetadata(metadata.toString()).getOperatorStates().stream()
                                    .mapToLong(OperatorState::getStateSize)
                                    .sum());
                }
            }
        } catch (IOException | UncheckedIOException failure) {
            LoggerFactory.getLogger(StateSize.class)
                    .debug("The job is changing its files; the next look will do", failure);
        }
    }

    /** Not a number if no checkpoint was seen. */
    double peakBytes() {
        return sizes.values().stream().mapToDouble(Long::doubleValue).max().orElse(Double.NaN);
    }
}
