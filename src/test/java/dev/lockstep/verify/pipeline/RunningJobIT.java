package dev.lockstep.verify.pipeline;

import static dev.lockstep.testing.Events.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.OwnThread;
import dev.lockstep.testing.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunningJobIT {
    private final Http http = new Http(Servers.elasticsearch());

    @Test
    void verifyFindsExactlyWhatWasDoneBehindTheJobsBack(@TempDir Path folder) throws Exception {
        try (BusyPipeline busy = new BusyPipeline(folder, "remove")) {
            // Every round has to find no difference. Not every one happens to meet a row in flight.
            await().pollInSameThread()
                    .atMost(BusyPipeline.PATIENCE)
                    .until(() -> busy.verify(0).get("inFlight").asInt() > 0);

            String documents = "/" + busy.index + "/_doc/";
            http.delete(documents + "calm1");
            http.put(documents + "calm2", json("{'id':'calm2','value':'edited'}"));
            http.put(documents + "calm3?version_type=external&version=" + Long.MAX_VALUE / 2, json("{'id':'calm3'}"));
            http.put(documents + "added", json("{'id':'added','value':'x'}"));
            http.put(documents + "wrong-id", json("{'id':'calm4','value':'Calm Value'}"));
            JsonNode found = busy.verify(1);

            assertThat(ids(found, "onlyLeft")).containsExactly("calm1");
            assertThat(ids(found, "different")).containsExactly("calm2", "calm3");
            assertThat(ids(found, "onlyRight")).containsExactly("added", "wrong-id");
            assertThat(busy.verify(0, "--repair").get("repaired").asInt()).isEqualTo(5);
            busy.verify(0);
            busy.finish();
        }
    }

    @Test
    void reindexSwapsInAWholeIndexUnderUpdatesAndDeletesAlsoAfterAKill(@TempDir Path folder) throws Exception {
        try (BusyPipeline busy = new BusyPipeline(folder, "flag")) {
            List<JsonNode> before = calmAndGone(busy);
            Files.writeString(
                    folder.resolve("new.json"),
                    json("{'settings':{'number_of_shards':2},'mappings':{'properties':{'value':{'type':'keyword'}}}}"));
            busy.describe(", definition: new.json");
            try (CliProcess killed = CliProcess.start("reindex", busy.project.file())) {
                await().atMost(BusyPipeline.PATIENCE).until(() -> killed.err().contains("A job is running"));
            }

            CompletableFuture<Cli> reindex =
                    CompletableFuture.supplyAsync(() -> Cli.run("reindex", busy.project.file()), OwnThread::execute);
            await().atMost(BusyPipeline.PATIENCE).until(() -> {
                Http.Reply count = http.call("GET", "/" + busy.index + "/_count?q=id:calm*", "");
                // A search that is under way as a concrete index is removed fails; it never succeeds with less.
                assertThat(count.status() == 200 ? count.body().get("count").asInt() : 20)
                        .isEqualTo(20);
                return reindex.isDone();
            });
            reindex.join().expect(0);
            busy.finish();

            assertThat(http.get("/" + busy.index + "*?expand_wildcards=all"))
                    .singleElement()
                    .satisfies(index -> assertThat(
                                    index.at("/mappings/properties/value/type").asText())
                            .isEqualTo("keyword"));
            assertThat(calmAndGone(busy)).isEqualTo(before);
        }
    }

    private List<JsonNode> calmAndGone(BusyPipeline busy) {
        return List.of(
                http.document(busy.index, "calm0").orElseThrow(),
                http.document(busy.index, "gone").orElseThrow());
    }

    private static List<String> ids(JsonNode comparison, String kind) {
        return comparison
                .get("samples")
                .get(kind)
                .valueStream()
                .map(sample -> sample.at("/key/_id").asText())
                .toList();
    }
}
