package dev.lockstep.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** The programs that bin/deployment-check installs. Its network is private, so their usual ports are free. */
final class Tools {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Tools() {}

    record Result(int exit, String output) {
        String ok() {
            assertThat(exit).as(output).isZero();
            return output;
        }
    }

    static String path(String program) {
        return Path.of(requireNonNull(System.getenv("LOCKSTEP_TOOLS"), "run this with bin/deployment-check"), program)
                .toString();
    }

    /** The words of a command line, of which none holds a space, and then more. */
    static List<String> command(String program, String words, Object... more) {
        return Stream.of(
                        Stream.of(program),
                        Arrays.stream(words.split("\\s+")),
                        Arrays.stream(more).map(String::valueOf))
                .flatMap(part -> part)
                .toList();
    }

    static Result run(Map<String, String> environment, List<String> command) throws IOException {
        List<String> limited = new ArrayList<>(List.of("timeout", "600"));
        limited.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(limited).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.onExit().join().exitValue(), output);
    }

    static String get(String url) throws IOException, InterruptedException {
        return HTTP.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    static JsonNode json(String url) throws IOException, InterruptedException {
        return new ObjectMapper().readTree(get(url));
    }

    static ConditionFactory soon(String what) {
        return await(what)
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptionsInstanceOf(IOException.class);
    }
}
