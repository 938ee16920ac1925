package dev.lockstep.testing;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** For Flink clusters, and for Elasticsearch 7 and OpenSearch 2, which need the security manager that Java 24 disabled. */
public final class Java17 {
    private static final String VARIABLE = "JAVA17_HOME";
    private static final Path INSTALLED = Path.of("/usr/lib/jvm");

    private Java17() {}

    public static String home() throws IOException {
        if (System.getenv(VARIABLE) instanceof String named) {
            return named;
        }
        if (Files.isDirectory(INSTALLED)) {
            try (DirectoryStream<Path> homes = Files.newDirectoryStream(INSTALLED, "*-17*")) {
                for (Path home : homes) {
                    if (Files.isExecutable(home.resolve("bin/java"))) {
                        return home.toString();
                    }
                }
            }
        }
        throw new IOException("This server needs Java 17. Install it under " + INSTALLED + ", or set " + VARIABLE);
    }
}
