package dev.lockstep.testing;

import dev.lockstep.demo.ElasticsearchServer;
import dev.lockstep.demo.KafkaServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.util.function.SupplierWithException;

/**
 * The addresses of the servers that all tests share. Each starts at first use and ends with the JVM, unless its
 * environment variable names one that is already running. A test that stops a server starts its own.
 */
public final class Servers {
    private static final Map<String, String> ADDRESSES = new ConcurrentHashMap<>(System.getenv());

    private Servers() {}

    public static String kafka() {
        return address("LOCKSTEP_TEST_KAFKA", () -> KafkaServer.start().bootstrapServers());
    }

    public static String elasticsearch() {
        return address(
                "LOCKSTEP_TEST_ELASTICSEARCH",
                () -> ElasticsearchServer.start(ElasticsearchServer.VERSION_8).url());
    }

    public static String elasticsearch7() {
        return address(
                "LOCKSTEP_TEST_ELASTICSEARCH7",
                () -> ElasticsearchServer.start(ElasticsearchServer.Options.of(ElasticsearchServer.VERSION_7)
                                .withJavaHome(Java17.home()))
                        .url());
    }

    /** A name for a topic or an index that no other test uses. */
    public static String uniqueName(String prefix) {
        return prefix + "_" + UUID.randomUUID().toString().substring(0, 8);
    }

    private static String address(String variable, SupplierWithException<String, IOException> start) {
        return ADDRESSES.computeIfAbsent(variable, unset -> {
            try {
                return start.get();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }
}
