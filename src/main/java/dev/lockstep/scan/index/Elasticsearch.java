package dev.lockstep.scan.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.PercentEscaper;
import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.model.StopException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.http.HttpEntity;
import org.apache.http.entity.ContentType;
import org.apache.http.nio.entity.NByteArrayEntity;
import org.apache.http.util.EntityUtils;
import org.elasticsearch.client.Cancellable;
import org.elasticsearch.client.Request;
import org.elasticsearch.client.Response;
import org.elasticsearch.client.ResponseException;
import org.elasticsearch.client.ResponseListener;
import org.elasticsearch.client.RestClient;
import org.jspecify.annotations.Nullable;

/** Plain JSON over HTTP, which Elasticsearch 7 and 8 and OpenSearch all speak. Thread-safe. */
public final class Elasticsearch implements Closeable {
    public static final ObjectMapper JSON = new ObjectMapper(new JsonFactoryBuilder()
            .rootValueSeparator("")
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final long TICK_MILLIS = 500;
    private static final PercentEscaper SEGMENT = new PercentEscaper("-_.", false);

    private final ElasticsearchSettings settings;
    private final RestClient client;

    public Elasticsearch(ElasticsearchSettings settings) {
        this.settings = settings;
        this.client = RestClients.open(settings);
    }

    /** The path of an index or alias. */
    public static String path(String name) {
        return "/" + SEGMENT.escape(name);
    }

    /** A request whose body is the first {@code length} bytes. */
    public static Request request(String method, String path, byte[] body, int length) {
        Request request = new Request(method, path);
        request.setEntity(new NByteArrayEntity(body, 0, length, ContentType.APPLICATION_JSON));
        return request;
    }

    public static Request request(String method, String path, @Nullable Object json) throws IOException {
        if (json == null) {
            return new Request(method, path);
        }
        byte[] body = JSON.writeValueAsBytes(json);
        return request(method, path, body, body.length);
    }

    /** The answer to a request that has to succeed and holds no rows, so that its error may be quoted. */
    public JsonNode call(String method, String path, @Nullable Object json) throws IOException {
        return send(method, path, json).orStop(method + " " + path);
    }

    /** The answer, whatever its status. A server that cannot be reached is a {@link StopException}. */
    public Reply send(String method, String path, @Nullable Object json) throws IOException {
        try {
            return send(request(method, path, json), TIMEOUT, () -> {});
        } catch (IOException e) {
            throw new StopException("no answer from " + this + ": " + ExceptionUtils.getRootCauseMessage(e), e);
        }
    }

    /**
     * The answer, whatever its status but 401.
     *
     * @param whileWaiting runs twice a second until the answer is there
     */
    public Reply send(Request request, Duration timeout, Runnable whileWaiting) throws IOException {
        Answer answer = new Answer();
        Cancellable running = client.performRequestAsync(request, answer);
        try {
            for (long waited = 0; waited < timeout.toMillis(); waited += TICK_MILLIS) {
                try {
                    return reply(answer.response.get(TICK_MILLIS, TimeUnit.MILLISECONDS));
                } catch (TimeoutException e) {
                    whileWaiting.run();
                }
            }
            running.cancel();
            throw new SocketTimeoutException("no answer within " + timeout.toSeconds() + " s");
        } catch (InterruptedException e) {
            running.cancel();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }

    private Reply reply(Response response) throws IOException {
        int status = response.getStatusLine().getStatusCode();
        if (status == 401) {
            throw new StopException(this + " refused the credentials. Check username and password, or api-key, under"
                    + " elasticsearch in the pipeline file");
        }
        HttpEntity body = response.getEntity();
        return new Reply(status, body == null ? "{}".getBytes(UTF_8) : EntityUtils.toByteArray(body));
    }

    @Override
    public void close() throws IOException {
        client.close();
    }

    @Override
    public String toString() {
        return "Elasticsearch at " + settings.urls().get(0);
    }

    private static final class Answer implements ResponseListener {
        private final CompletableFuture<Response> response = new CompletableFuture<>();

        @Override
        public void onSuccess(Response answer) {
            response.complete(answer);
        }

        @Override
        public void onFailure(Exception failure) {
            // The client's own exception quotes the answer, which can quote a row.
            Stream.concat(Stream.of(failure), Arrays.stream(failure.getSuppressed()))
                    .filter(ResponseException.class::isInstance)
                    .findFirst()
                    .ifPresentOrElse(
                            refused -> response.complete(((ResponseException) refused).getResponse()),
                            () -> response.completeExceptionally(failure));
        }
    }
}
