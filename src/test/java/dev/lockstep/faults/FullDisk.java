package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.CliProcess;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The work-dir runs out of space. It is a small tmpfs where the user may mount one. Elsewhere a limit on the size of
 * the job's files makes the same writes fail.
 */
final class FullDisk {
    private static final int PAGE = 4096;
    private static final String NO_SPACE = "No space left on device";

    private FullDisk() {}

    /** Closing the result undoes the mount. */
    static Closeable mountIfAllowed(Path work) throws IOException {
        Files.createDirectories(work);
        boolean mounted = succeeds("mount", "-t", "tmpfs", "-o", "size=16m", "lockstep-faults", work.toString());
        return () -> assertThat(!mounted || succeeds("umount", "--lazy", work.toString()))
                .as("unmounted %s", work)
                .isTrue();
    }

    static boolean strike(Run run) throws Exception {
        run.settings.compactOften();
        return Files.getFileStore(run.disk.work()).name().equals("lockstep-faults") ? fill(run) : limit(run);
    }

    /** A few pages stay free, so that the first write to fail differs from seed to seed. */
    private static boolean fill(Run run) throws Exception {
        Path ballast = run.disk.work().resolve("ballast");
        try (Job job = run.start()) {
            long restores = job.restores();
            try (OutputStream out = Files.newOutputStream(ballast)) {
                out.write(new byte[(int) Files.getFileStore(ballast).getUsableSpace() - PAGE * run.random.nextInt(24)]);
            } catch (IOException jobWroteMeanwhile) {
                assertThat(jobWroteMeanwhile).hasMessageContaining("No space left");
            }
            for (int burst = 0; burst < 4; burst++) {
                run.churn();
            }
            if (run.random.nextBoolean()) {
                job.awaitStop(NO_SPACE);
                Files.delete(ballast);
            } else {
                job.awaitRestartOrStop(restores);
                Files.delete(ballast);
                job.awaitRecoveryOrStop(NO_SPACE);
            }
            return true;
        }
    }

    private static boolean limit(Run run) throws Exception {
        run.churn();
        long commit = run.disk.lastCommit();
        // The limit holds for the log too, and complaints about that would fill standard error before the message.
        Path noLog = Files.writeString(run.project.folder().resolve("log4j2.properties"), "rootLogger.level = OFF");
        List<String> options = new ArrayList<>(List.of("-Dlog4j.configurationFile=" + noLog));
        options.addAll(QuickJvm.options());
        try (CliProcess job = CliProcess.start(options, Map.of(), "run", run.project.file())) {
            Kills.await(job, () -> run.disk.lastCommit() > commit);
            assertThat(succeeds("prlimit", "--fsize=" + PAGE, "--pid", String.valueOf(job.pid())))
                    .as("prlimit")
                    .isTrue();
            run.churn();
            assertThat(job.await().expect(Exit.FAILED).err()).contains("File too large");
            return true;
        }
    }

    private static boolean succeeds(String... command) throws IOException {
        return new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                == 0;
    }
}
