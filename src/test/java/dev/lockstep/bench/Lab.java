package dev.lockstep.bench;

import dev.lockstep.demo.ElasticsearchServer;
import dev.lockstep.demo.KafkaServer;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Java17;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.apache.flink.util.FileUtils;

/** The servers and the scratch space that all measurements share. Servers started here end with the JVM. */
final class Lab implements AutoCloseable {
    /** The number of partitions, subtasks, buckets and shards. */
    static final int WIDTH = 2;

    private final Options options;
    private final long seed;
    private final String kafka;
    private final Http http;
    private final Path scratch = Files.createTempDirectory("lockstep-benchmark-");

    Lab(Options options) throws IOException {
        this.options = options;
        seed = Objects.requireNonNullElse(options.seed, new SplittableRandom().nextLong(1_000_000_000));
        kafka = options.kafka != null ? options.kafka : KafkaServer.start().bootstrapServers();
        http = new Http(options.elasticsearch != null ? options.elasticsearch : startElasticsearch());
        if (options.elasticsearch == null) {
            System.err.println("Warming Elasticsearch");
            Bulks.warmUp(this);
        }
    }

    Options options() {
        return options;
    }

    long seed() {
        return seed;
    }

    String kafka() {
        return kafka;
    }

    Http http() {
        return http;
    }

    Path newFolder() throws IOException {
        return Files.createTempDirectory(scratch, "");
    }

    double elasticsearchCpuSeconds() {
        return http.get("/_nodes/stats/process").findPath("total_in_millis").asLong() / 1e3;
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(scratch.toFile());
    }

    /** With the collector and the compilers that it has in production. */
    private static String startElasticsearch() throws IOException {
        return ElasticsearchServer.start(new ElasticsearchServer.Options(
                                ElasticsearchServer.VERSION_7,
                                Java17.home(),
                                List.of("-XX:+UseG1GC"),
                                Map.of(),
                                Map.of())
                        .withHeap("4g"))
                .url();
    }
}
