package dev.lockstep.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.plugin.DefaultPluginManager;
import org.apache.flink.core.plugin.DirectoryBasedPluginFinder;

/** The file systems of the embedded Flink. A cluster sets up its own. */
public final class Storage {
    /** Plug-ins take these classes from Lockstep: the S3 plug-in's own call a method that fails from Java 23 on. */
    private static final String HADOOP = "org.apache.hadoop.";

    private Storage() {}

    /** Loads the plug-ins beside the jar, such as that for s3://, and hands the file systems their options. */
    public static void initialize(Map<String, String> flinkOptions) {
        if (!Boolean.getBoolean("lockstep.launcher")) {
            return;
        }
        Configuration options = Configuration.fromMap(flinkOptions);
        Path jar = Path.of(URI.create(Storage.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Path plugins = jar.resolveSibling("plugins");
        try {
            FileSystem.initialize(
                    options,
                    new DefaultPluginManager(
                            Files.exists(plugins) ? new DirectoryBasedPluginFinder(plugins).findPlugins() : List.of(),
                            ArrayUtils.add(CoreOptions.getPluginParentFirstLoaderPatterns(options), HADOOP)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
