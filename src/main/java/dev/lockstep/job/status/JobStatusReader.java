package dev.lockstep.job.status;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.lockstep.job.sync.JobMetrics;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Asks a job's Flink, embedded or on a cluster, through its REST API. */
public final class JobStatusReader {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build();
    private final String job;

    /** A checkpoint or savepoint that was completed. */
    public record Saved(String location, Instant time) {}

    public record Live(
            String state,
            JobMetrics numbers,
            @Nullable Saved checkpoint,
            @Nullable Saved savepoint) {}

    public JobStatusReader(String restAddress, String jobId) {
        job = StringUtils.stripEnd(restAddress, "/") + "/jobs/" + jobId;
    }

    /** Empty when that Flink does not know the job. */
    public Optional<Live> read() throws IOException, InterruptedException {
        JsonNode status = get("/status");
        if (status.isMissingNode()) {
            return Optional.empty();
        }
        Map<String, Object> accumulators = new HashMap<>();
        for (JsonNode accumulator : get("/accumulators").path("user-task-accumulators")) {
            accumulators.put(
                    accumulator.path("name").asText(), accumulator.path("value").asLong());
        }
        JsonNode latest = get("/checkpoints").path("latest");
        return Optional.of(new Live(
                status.path("status").asText(),
                new JobMetrics(accumulators),
                saved(latest.path("completed")),
                saved(latest.path("savepoint"))));
    }

    private static @Nullable Saved saved(JsonNode checkpoint) {
        return checkpoint.isObject()
                ? new Saved(
                        checkpoint.path("external_path").asText(),
                        Instant.ofEpochMilli(
                                checkpoint.path("latest_ack_timestamp").asLong()))
                : null;
    }

    private JsonNode get(String path) throws IOException, InterruptedException {
        HttpResponse<byte[]> reply = http.send(
                HttpRequest.newBuilder(URI.create(job + path)).timeout(PATIENCE).build(),
                HttpResponse.BodyHandlers.ofByteArray());
        return switch (reply.statusCode()) {
            case 200 -> new ObjectMapper().readTree(reply.body());
            case 404 -> MissingNode.getInstance();
            default -> throw new IOException("it answers with status " + reply.statusCode());
        };
    }
}
