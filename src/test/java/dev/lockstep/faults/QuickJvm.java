package dev.lockstep.faults;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.lockstep.testing.CliProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the JVMs that are killed start cheaply, from an archive of the libraries' classes. */
final class QuickJvm {
    private static final Path FOLDER = Path.of("target", "faults").toAbsolutePath();

    private static @Nullable List<String> options;

    private QuickJvm() {}

    static synchronized List<String> options() throws IOException, InterruptedException {
        if (options == null) {
            List<String> entries = Splitter.on(File.pathSeparator).splitToList(System.getProperty("java.class.path"));
            // An archive holds only what comes from unchanged jars at the head of the class path.
            Map<Boolean, String> paths = entries.stream()
                    .collect(Collectors.partitioningBy(
                            entry -> Path.of(entry).toAbsolutePath().startsWith(FOLDER.getParent()),
                            Collectors.joining(File.pathSeparator)));
            String libraries = requireNonNull(paths.get(false));
            List<String> plain = List.of(
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:-BytecodeVerificationRemote",
                    "-cp",
                    libraries + File.pathSeparator + paths.get(true));
            Path archive = Files.createDirectories(FOLDER)
                    .resolve(Hashing.murmur3_128().hashUnencodedChars(Runtime.version() + libraries) + ".jsa");
            if (!Files.exists(archive)) {
                dump(archive, libraries, classesOfARun());
            }
            options = Stream.concat(
                            plain.stream(), Stream.of("-XX:SharedArchiveFile=" + archive, Victim.class.getName()))
                    .toList();
        }
        return options;
    }

    private static Path classesOfARun() throws IOException, InterruptedException {
        Path classes = FOLDER.resolve("classes.txt");
        try (Run run = new Run(Plan.of(1), Files.createTempDirectory(FOLDER, "training"))) {
            run.feed.deliver(run.history.burst());
            try (CliProcess job = CliProcess.start(
                    List.of("-XX:DumpLoadedClassList=" + classes),
                    Map.of(),
                    "run",
                    run.project.file(),
                    "--until-caught-up")) {
                assertThat(job.await().exit())
                        .as("exit code after:%n%s", job.err())
                        .isIn(Exit.DONE, Exit.DEAD_LETTERS);
            }
        }
        // Flink's own class loaders read some classes from a jar that is gone by now.
        return Files.write(
                classes,
                Files.readAllLines(classes).stream()
                        .filter(line -> !line.contains(" source: "))
                        .toList());
    }

    private static void dump(Path archive, String libraries, Path classes) throws IOException, InterruptedException {
        Path unfinished = FOLDER.resolve("unfinished");
        Path log = FOLDER.resolve("dump.log");
        Process dump = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xshare:dump",
                        "-XX:+UseSerialGC",
                        "-XX:SharedClassListFile=" + classes,
                        "-XX:SharedArchiveFile=" + unfinished,
                        "-cp",
                        libraries)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(dump.waitFor()).as("exit code of the dump; see %s", log).isZero();
        Files.move(unfinished, archive);
    }
}
