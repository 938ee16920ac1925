package dev.lockstep.deployment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.demo.ServerProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** SeaweedFS, with one bucket and one pair of test keys. */
final class S3Server implements AutoCloseable {
    static final String BUCKET = "s3://shop";
    static final Map<String, String> FLINK_OPTIONS = Map.of(
            "s3.endpoint", "http://127.0.0.1:8333",
            "s3.path.style.access", "true",
            "s3.access-key", "test",
            "s3.secret-key", "test-secret");

    private static final String FILER = "http://127.0.0.1:8888";

    private final ServerProcess process = new ServerProcess("seaweedfs");

    S3Server() throws IOException {
        Files.writeString(process.folder().resolve("keys.json"), """
                {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
                                 "credentials": [{"accessKey": "test", "secretKey": "test-secret"}]}]}
                """);
        process.launch(Tools.command(Tools.path("seaweedfs/bin/weed"), """
                        server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=200
                        -volume.max=30 -volume.port=8085 -s3 -s3.config=keys.json -s3.port.iceberg=0"""), Map.of());
        Tools.soon("S3").until(() -> Tools.get(FLINK_OPTIONS.get("s3.endpoint")).contains("AccessDenied"));
        Tools.run(
                        Map.of("WEED", Tools.path("seaweedfs/bin/weed")),
                        Tools.command(
                                "bash",
                                "-c",
                                "echo s3.bucket.create -name shop | \"$WEED\" shell -master=127.0.0.1:9333"))
                .ok();
    }

    /** Copies a folder of the bucket, without the use of Flink's S3 client. */
    void download(String folder, Path target) throws IOException {
        Files.createDirectories(target);
        for (JsonNode entry :
                new ObjectMapper().readTree(fetch(folder + "/?limit=100000")).path("Entries")) {
            String name = Path.of(entry.path("FullPath").asText()).getFileName().toString();
            // The highest of Go's mode bits marks a folder.
            if ((int) entry.path("Mode").asLong() < 0) {
                download(folder + "/" + name, target.resolve(name));
            } else {
                Files.write(target.resolve(name), fetch(folder + "/" + name));
            }
        }
    }

    private static byte[] fetch(String path) throws IOException {
        URLConnection connection =
                URI.create(FILER + "/buckets/shop/" + path).toURL().openConnection();
        connection.setRequestProperty("Accept", "application/json");
        try (InputStream body = connection.getInputStream()) {
            return body.readAllBytes();
        }
    }

    @Override
    public void close() throws IOException {
        process.close();
    }
}
