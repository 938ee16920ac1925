package dev.lockstep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Stands before a real Elasticsearch on loopback and spoils requests. Blocks and deleted indexes need no proxy: ask the
 * server itself.
 */
public final class FaultProxy implements AutoCloseable {
    /** Answers as the server does. */
    public static final Fault NONE = Call::forward;

    /** Closes the connection, as a server that is down does. */
    public static final Fault HANG_UP = call -> null;

    /** The request is carried out, but its sender does not learn it. */
    public static final Fault ANSWER_LOST = call -> {
        call.forward();
        return null;
    };

    /** Keeps the connection open and silent until the proxy closes. */
    public static final Fault NEVER_ANSWERED = call -> {
        new CountDownLatch(1).await();
        return null;
    };

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Http server;
    private final HttpServer listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Fault> nextBulks = new ConcurrentLinkedQueue<>();
    private volatile Fault always = NONE;

    public record Call(Http server, String method, String path, byte[] body) {
        public Http.Reply forward() {
            return server.call(method, path, body);
        }

        public boolean isBulk() {
            return path.contains("/_bulk");
        }
    }

    public interface Fault {
        /** The answer to give; null hangs up. */
        Http.Reply answer(Call call) throws IOException, InterruptedException;
    }

    public FaultProxy(String serverUrl) throws IOException {
        server = new Http(serverUrl);
        listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        listener.createContext("/", this::handle);
        listener.setExecutor(threads);
        listener.start();
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getAddress().getPort();
    }

    /** Each of the next bulks meets one of these. */
    public void onNextBulks(Fault... faults) {
        nextBulks.addAll(List.of(faults));
    }

    public boolean hasUnusedFaults() {
        return !nextBulks.isEmpty();
    }

    /** Every other request meets this, until it is replaced. */
    public void always(Fault fault) {
        always = fault;
    }

    /** Refuses the whole request, such as with 401, 429 or 503. */
    public static Fault status(int status) {
        return call -> new Http.Reply(status, JSON.createObjectNode());
    }

    public static Fault tooLargeAbove(int bytes) {
        return call -> call.body().length > bytes ? status(413).answer(call) : call.forward();
    }

    /** Fails the request for its sender and hands it over, to be landed later with {@link Call#forward}. */
    public static Fault heldBack(Consumer<Call> holder) {
        return call -> {
            holder.accept(call);
            return status(504).answer(call);
        };
    }

    /** Fails a bulk's items at the chosen places, and carries out the others. */
    public static Fault items(IntPredicate fails, int status, String type) {
        return call -> {
            StringBuilder passed = new StringBuilder();
            List<String> actions = new ArrayList<>();
            for (Iterator<String> lines = new String(call.body(), UTF_8).lines().iterator(); lines.hasNext(); ) {
                String line = lines.next();
                String action = JSON.readTree(line).fieldNames().next();
                String item = line + "\n" + (action.equals("delete") ? "" : lines.next() + "\n");
                passed.append(fails.test(actions.size()) ? "" : item);
                actions.add(action);
            }
            Iterator<JsonNode> real = passed.isEmpty()
                    ? List.<JsonNode>of().iterator()
                    : call.server()
                            .post(call.path(), passed.toString())
                            .path("items")
                            .iterator();
            ObjectNode answer = JSON.createObjectNode();
            ArrayNode items = answer.putArray("items");
            for (int item = 0; item < actions.size(); item++) {
                if (fails.test(item)) {
                    items.addObject()
                            .putObject(actions.get(item))
                            .put("status", status)
                            .putObject("error")
                            .put("type", type);
                } else {
                    items.add(real.next());
                }
            }
            return new Http.Reply(200, answer);
        };
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    server,
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestBody().readAllBytes());
            Fault once = call.isBulk() ? nextBulks.poll() : null;
            Http.Reply reply = (once == null ? always : once).answer(call);
            if (reply != null && call.method().equals("HEAD")) {
                exchange.sendResponseHeaders(reply.status(), -1);
            } else if (reply != null) {
                byte[] body = JSON.writeValueAsBytes(reply.body());
                exchange.sendResponseHeaders(reply.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        listener.stop(0);
    }
}
