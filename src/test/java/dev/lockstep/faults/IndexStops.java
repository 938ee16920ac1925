package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Events;
import dev.lockstep.testing.FaultProxy;
import java.util.List;

/** Faults of Elasticsearch that waiting cannot mend. Lockstep has to say so, and its way back has to work. */
final class IndexStops {
    private IndexStops() {}

    static boolean deleted(Run run) throws Exception {
        try (Job job = run.start()) {
            job.awaitCheckpoint();
            run.elasticsearch.delete("/"
                    + run.elasticsearch
                            .get("/" + run.index + "/_alias")
                            .fieldNames()
                            .next());
            run.churn();
            job.awaitStop("index " + run.index + " does not exist", "lockstep verify PIPELINE --repair");
        }
        assertThat(run.elasticsearch.call("GET", "/" + run.index, "").status())
                .as("status of the deleted index")
                .isEqualTo(404);
        repair(run);
        assertThat(run.elasticsearch
                        .get("/" + run.index + "/_mapping")
                        .findPath("v")
                        .path("type")
                        .asText())
                .isEqualTo("integer");
        return true;
    }

    static boolean wrongCredentials(Run run) throws Exception {
        try (Job job = run.start()) {
            run.gate.spoilAll(FaultProxy.status(401));
            run.churn();
            job.awaitStop("refused the credentials", "password");
        }
        assertThat(run.command("run").expect(Exit.FAILED).err())
                .contains("refused the credentials")
                .doesNotContain(Settings.PASSWORD);
        run.gate.heal();
        return true;
    }

    /** The index maps {@code v} as a number. One row gets a good value later; the other waits for the mapping. */
    static boolean rejected(Run run) throws Exception {
        List<String> ids = run.history.newKeys(2);
        run.churn();
        run.feed.deliver(run.history.set(ids, "word"));
        run.feed.release();
        run.command("run", "--until-caught-up").expect(Exit.DEAD_LETTERS);
        assertThat(run.command("dead-letters list").out()).contains("document " + ids.get(0), "document " + ids.get(1));
        assertThat(run.command("verify").expect(Exit.DIFFERENCES).out()).contains(ids);
        run.feed.deliver(List.of(run.history.set(ids.get(0), "3")));
        run.sync();
        assertThat(run.indexed()).containsEntry(ids.get(0), "3").doesNotContainEntry(ids.get(1), "word");

        run.settings.acceptWords();
        run.elasticsearch.put("/" + run.index + "/_mapping", Events.json(Settings.LENIENT));
        run.complete("dead-letters replay");
        assertThat(run.command("dead-letters list").out()).doesNotContain("document " + ids.get(1));
        Verdict.requireEqual("the index after the replay", run.indexed(), run.history.expected());
        return true;
    }

    /** A repair also compares with the source, which may be ahead of the stopped job. */
    static void repair(Run run) {
        Cli repair = run.command("verify", "--repair");
        assertThat(repair.exit())
                .as("exit code after:%n%s%n%s", repair.out(), repair.err())
                .isIn(Exit.DONE, Exit.DIFFERENCES);
    }
}
