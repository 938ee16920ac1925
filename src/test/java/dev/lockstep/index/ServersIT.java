package dev.lockstep.index;

import static dev.lockstep.config.IndexSettings.OnDelete.FLAG;
import static dev.lockstep.config.IndexSettings.OnDelete.REMOVE;
import static dev.lockstep.index.TestIndex.delete;
import static dev.lockstep.index.TestIndex.upsert;
import static dev.lockstep.index.TestIndex.upserts;
import static dev.lockstep.testing.Events.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.model.Values;
import dev.lockstep.model.Write;
import dev.lockstep.scan.index.DocumentIds;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.OpenSearchServer;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What depends on a server's own behaviour, on each kind of server. */
@ParameterizedClass
@MethodSource("servers")
class ServersIT {
    private final String url;
    private final Http http;

    ServersIT(String url) {
        this.url = url;
        this.http = new Http(url);
    }

    static Stream<Named<String>> servers() throws IOException {
        return Stream.of(
                Named.of("Elasticsearch 7", Servers.elasticsearch7()),
                Named.of("Elasticsearch 8", Servers.elasticsearch()),
                Named.of("OpenSearch", OpenSearchServer.url()));
    }

    @Test
    void flagsKeepTheLastContentAndAreWrittenOnce() throws IOException {
        try (TestIndex index = new TestIndex(url, FLAG)) {
            index.write(upsert("stored", "旧"), upsert("back", "1"));
            http.put("/" + index.name + "/_doc/foreign", json("{\n'id':'foreign','extra':{'price':[1.50]}}"));
            index.write(
                    delete("stored"),
                    upsert("carried", "新"),
                    delete("carried"),
                    delete("foreign"),
                    delete("back"),
                    upsert("back", "2"));
            long writes = http.writes(index.name);
            index.write(delete("stored"), delete("unknown"));

            assertThat(writes).isEqualTo(7);
            assertThat(http.writes(index.name))
                    .as("only the version that the unknown key leaves")
                    .isEqualTo(8);
            assertThat(http.documents(index.name).values().stream().map(String::valueOf))
                    .containsExactly(
                            json("{'id':'back','v':'2','is_valid':1,'dt':'2024-03-01'}"),
                            json("{'id':'carried','v':'新','is_valid':0,'dt':'2024-03-02'}"),
                            json("{'id':'foreign','extra':{'price':[1.50]},'is_valid':0,'dt':'2024-03-02'}"),
                            json("{'id':'stored','v':'旧','is_valid':0,'dt':'2024-03-02'}"));
            assertThat(index.values()).containsOnly(entry("back", "2"));
        }
    }

    @Test
    void awkwardKeysGetDocumentsOfTheirOwn() throws IOException {
        String longKey = "长".repeat(171);
        String itsHash = DocumentIds.text(RowKey.ofParts(List.of(longKey)));
        List<String> keys = List.of("", longKey, itsHash, "x".repeat(512), "a\"\n\\/ 😀");
        try (TestIndex index = new TestIndex(url, FLAG)) {
            index.write(keys.stream().map(key -> upsert(key, "v")).toArray(Write[]::new));
            assertThat(index.values().keySet()).containsExactlyInAnyOrderElementsOf(keys);
            assertThat(http.documents(index.name)).containsKeys(keys.get(3), keys.get(4));

            index.write(keys.stream().map(TestIndex::delete).toArray(Write[]::new));
            assertThat(index.values()).isEmpty();
        }
    }

    @Test
    void theMappingTakesEveryLegalValueAndAScanReadsItBack() throws IOException {
        Map<String, String> extremes = Map.of(
                "string", "长".repeat(20_000),
                "bigint", "-9223372036854775808",
                "float", "NaN",
                "double", "-Infinity",
                "decimal(38,1)", "9".repeat(37) + ".1",
                "date", "+200000-01-01",
                "time", "23:59:59.999999",
                "timestamp(6)", "+200000-01-01T00:00:00.000001",
                "timestamptz(9)", "0001-01-01T00:00:00.000000001Z",
                "bytes", "AP8=");
        List<String> types =
                Stream.concat(Stream.of("string"), extremes.keySet().stream()).toList();
        Schema schema = new Schema(
                IntStream.range(0, types.size())
                        .mapToObj(column -> new Column(
                                "c" + column,
                                ColumnType.parse(types.get(column)).orElseThrow()))
                        .toList(),
                List.of(0));
        Row row =
                new RowBuilder(schema).of(column -> Values.parse(schema.type(column), extremes.get(types.get(column))));
        ElasticsearchSettings server = ElasticsearchSettings.of(URI.create(url));
        try (TestIndex index =
                new TestIndex(TestIndex.target(server, Servers.uniqueName("types"), schema, FLAG, null))) {
            index.write(new Write(RowKey.of(schema, row), row, TestIndex.TIME));

            assertThat(index.rejected).extracting(letter -> letter.reason()).isEmpty();
            assertThat(index.rows()).containsExactly(row);
        }
    }

    @Test
    void aScanReadsEveryShardInPages() throws IOException {
        try (TestIndex index = new TestIndex(url, REMOVE, json("{'settings':{'number_of_shards':3}}"))) {
            index.write(upserts(700, "v"));
            index.write(delete("k1"), delete("unknown"), upsert("k2", "new"), upsert("brief", "v"), delete("brief"));

            assertThat(index.values()).hasSize(699).containsEntry("k2", "new").doesNotContainValue("twice");
            assertThat(http.stats(index.name).at("/search/open_contexts").asInt(-1))
                    .isZero();
        }
    }

    @Test
    void theJobWritesAboveAForeignVersionAndARepairDoesNot() throws IOException {
        try (TestIndex index = new TestIndex(url, REMOVE);
                BulkWriter repair =
                        new BulkWriter(index.target, Versioning.REPAIR, index.rejected::add, stalled -> {})) {
            http.put("/" + index.name + "/_doc/a?version_type=external&version=" + Long.MAX_VALUE / 2, "{}");
            index.write(upsert("a", "job"));
            repair.write(List.of(Edit.of(upsert("a", "repair")).above(Long.MAX_VALUE / 2)));

            assertThat(index.values()).containsOnly(entry("a", "job"));
            assertThat(index.rejected).isEmpty();
        }
    }

    @Test
    void aRejectedDocumentIsADeadLetterAndDoesNotKeepItsKeyAlive() throws IOException {
        try (TestIndex index = new TestIndex(url, FLAG, json("{'mappings':{'properties':{'v':{'type':'long'}}}}"))) {
            index.write(upsert("a", "1"), upsert("b", "not a number"), upsert("c", "3"));
            index.write(upsert("a", "not a number"), delete("a"));

            assertThat(index.values()).containsOnly(entry("c", "3"));
            assertThat(index.rejected).singleElement().satisfies(letter -> {
                assertThat(letter.key()).asString().isEqualTo("b");
                assertThat(letter.payload()).asString().contains("not a number");
                assertThat(letter.reason()).contains("parsing_exception");
            });
        }
    }

    @Test
    void noWriteBringsADeletedIndexBack() throws IOException {
        try (TestIndex removing = new TestIndex(url, REMOVE);
                TestIndex flagging = new TestIndex(url, FLAG)) {
            for (TestIndex index : List.of(removing, flagging)) {
                http.delete("/" + index.name);
                for (Write write : List.of(upsert("a", "1"), delete("a"))) {
                    assertThatThrownBy(() -> index.write(write))
                            .isInstanceOf(StopException.class)
                            .hasMessageContaining("lockstep verify PIPELINE --repair");
                }
                assertThat(http.get("/" + index.name + "*")).isEmpty();
            }
        }
    }

    @Test
    void aWriteBlockIsWaitedOut() throws Exception {
        try (TestIndex index = new TestIndex(url, FLAG)) {
            index.index.change(Map.of("index.blocks.write", "true"));
            FutureTask<Void> writing = new FutureTask<>(() -> {
                index.write(upsert("a", "1"));
                return null;
            });
            new Thread(writing).start();
            await().atMost(Duration.ofSeconds(60)).until(() -> index.stalledMillis.get() > 0);
            index.index.restoreSettings();
            writing.get();

            assertThat(index.values()).containsOnly(entry("a", "1"));
            assertThat(index.stalledMillis).hasValue(0);
        }
    }

    @Test
    void prepareUndoesAKilledLoadAndAddsNewFields() throws IOException {
        String definition = json("{'settings':{'refresh_interval':'7s'},'mappings':{'_meta':{'owner':'search'}}}");
        try (TestIndex index = new TestIndex(url, REMOVE, definition)) {
            Index.Description before = index.index.existing();
            index.index.startLoad();
            index.index.startLoad();
            assertThat(index.index
                            .existing()
                            .settings()
                            .get("index.refresh_interval")
                            .asText())
                    .isEqualTo("-1");

            assertThat(index.index.prepare()).isFalse();
            assertThat(index.index.existing()).isEqualTo(before);

            try (TestIndex flagging =
                    new TestIndex(TestIndex.target(index.target.server(), index.name, TestIndex.SCHEMA, FLAG, null))) {
                assertThat(flagging.index.existing().mapping().get("properties").fieldNames())
                        .toIterable()
                        .containsExactly("dt", "id", "is_valid", "v");
            }
        }
    }

    @Test
    void aSuccessorGetsTheJobsWritesUnseenAndThenEveryAlias() throws IOException {
        String view = Servers.uniqueName("view");
        try (TestIndex index = new TestIndex(url, FLAG)) {
            http.put("/" + index.name + "/_alias/" + view, json("{'filter':{'term':{'id':'late'}}}"));
            for (String round : List.of("concrete", "alias")) {
                try (Succession succession = new Succession(index.target)) {
                    Target successor = succession.begin();
                    index.write(upsert("early", round));
                    http.post("/" + successor.name() + "/_refresh", "");
                    assertThat(http.get("/" + index.name + "*/_search")
                                    .at("/hits/hits")
                                    .findValuesAsText("_index"))
                            .doesNotContain(successor.name());
                    assertThat(succession.swap().isPresent()).isEqualTo(round.equals("alias"));
                }
                index.write(upsert("late", round));

                assertThat(index.values()).containsOnly(entry("early", round), entry("late", round));
                assertThat(http.documents(view)).containsOnlyKeys("late");
            }
        }
    }
}
