package dev.lockstep.demo;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.flink.util.FileUtils;

/**
 * Artifacts that the user's own Maven fetches at first use, named as {@code group:artifact:version[:type[:classifier]]}.
 * Where Maven put them is remembered, so later calls do not start it.
 */
public final class MavenArtifacts {

    private MavenArtifacts() {}

    /** The artifacts and all that they depend on, as a class path. */
    public static String classPath(String... artifacts) throws IOException {
        Path remembered = cache().resolve(String.join("+", artifacts).replace(':', '_'));
        if (!Files.exists(remembered)
                || !files(Files.readString(remembered)).stream().allMatch(Files::exists)) {
            resolve(artifacts, remembered);
        }
        return Files.readString(remembered);
    }

    /** Unpacks a zip or jar into a folder, without the archive's single top folder. Every file is executable. */
    public static void unpack(String artifact, Path target) throws IOException {
        try (ZipFile archive = new ZipFile(files(classPath(artifact)).get(0).toFile())) {
            for (ZipEntry entry : archive.stream().toList()) {
                Path path = target.resolve(
                                entry.getName().substring(entry.getName().indexOf('/') + 1))
                        .normalize();
                if (!path.startsWith(target)) {
                    throw new IOException(artifact + " has an entry outside its folder: " + entry.getName());
                }
                Files.createDirectories(entry.isDirectory() ? path : path.getParent());
                if (!entry.isDirectory()) {
                    Files.copy(archive.getInputStream(entry), path);
                    path.toFile().setExecutable(true);
                }
            }
        }
    }

    private static void resolve(String[] artifacts, Path remembered) throws IOException {
        Path project = Files.createTempDirectory(cache(), "resolving");
        try {
            Files.writeString(project.resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>dev.lockstep</groupId><artifactId>server</artifactId><version>1</version>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(
                    Arrays.stream(artifacts).map(MavenArtifacts::dependency).collect(joining())));
            Programs.run(
                    "fetch " + artifacts[0] + " with Maven",
                    project,
                    List.of(
                            "mvn",
                            "--batch-mode",
                            "--quiet",
                            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                            "-Dmdep.outputFile=class-path",
                            "-DoutputEncoding=UTF-8"));
            Files.move(project.resolve("class-path"), remembered, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            FileUtils.deleteDirectory(project.toFile());
        }
    }

    private static String dependency(String artifact) {
        String[] parts = artifact.split(":", -1);
        return """
                <dependency>
                  <groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
                  <type>%s</type><classifier>%s</classifier>
                </dependency>
                """.formatted(
                parts[0], parts[1], parts[2], parts.length > 3 ? parts[3] : "jar", parts.length > 4 ? parts[4] : "");
    }

    private static List<Path> files(String classPath) {
        return Arrays.stream(classPath.split(File.pathSeparator)).map(Path::of).toList();
    }

    private static Path cache() throws IOException {
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        String cache = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), home + "/.cache");
        return Files.createDirectories(Path.of(cache, "lockstep", "artifacts"));
    }
}
