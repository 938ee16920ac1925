package dev.lockstep.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.IndexSettings.OnDelete;
import dev.lockstep.config.Secret;
import dev.lockstep.model.StopException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Elasticsearch that Maven serves cannot issue keys: it lacks an analyzer that its security index needs. */
class ApiKeyTest {
    @ParameterizedTest
    @ValueSource(strings = {"id:secret", "aWQ6c2VjcmV0"})
    void aKeyIsSentEncodedAndItsRefusalStopsTheWriter(String key) throws IOException {
        List<String> headers = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            headers.add(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(401, -1);
            exchange.close();
        });
        server.start();
        URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        ElasticsearchSettings settings = new ElasticsearchSettings(List.of(url), null, null, new Secret(key), null);
        Target target = TestIndex.target(settings, "index", TestIndex.SCHEMA, OnDelete.FLAG, null);
        try (BulkWriter writer = new BulkWriter(target, Versioning.JOB, letter -> {}, stalled -> {})) {
            assertThatThrownBy(() -> writer.write(List.of(Edit.of(TestIndex.upsert("a", "1")))))
                    .isInstanceOf(StopException.class)
                    .hasMessageContaining("refused the credentials")
                    .hasMessageNotContaining(key);
        } finally {
            server.stop(0);
        }
        assertThat(headers).containsExactly("ApiKey aWQ6c2VjcmV0");
    }
}
