package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.TableRecord;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.FaultProxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** kill -9 of the commands that fill a table or an index. */
final class CommandKills {
    private CommandKills() {}

    /** Once the table is marked, or a document, a commit or the savepoint is written. */
    static boolean inBootstrap(Run run) throws Exception {
        run.churn();
        run.writeCopy();
        Ledger ledger = run.ledger();
        Callable<Boolean> loading =
                () -> ledger.table(Run.TABLE).filter(TableRecord::loading).isPresent();
        long bulks = run.gate.bulks();
        long commit = run.disk.lastCommit();
        List<Path> savepoints = run.disk.savepoints();
        List<Callable<Boolean>> triggers = List.of(
                loading,
                () -> run.gate.bulks() > bulks,
                () -> run.disk.lastCommit() > commit,
                () -> !savepoints.containsAll(run.disk.savepoints()));
        try (CliProcess bootstrap = run.spawn("bootstrap")) {
            if (!Kills.killWhen(run, bootstrap, triggers.get(run.random.nextInt(triggers.size()))) || !loading.call()) {
                return false;
            }
        }
        assertThat(run.command("run").expect(Exit.FAILED).err()).contains("half loaded", "lockstep bootstrap PIPELINE");
        run.churn();
        run.writeCopy();
        run.complete("bootstrap");
        return true;
    }

    /** At one of its writing requests. Searches have to see every row all the same. */
    static boolean inReindex(Run run) throws Exception {
        run.churn();
        run.sync();
        AtomicInteger writesLeft = new AtomicInteger(run.random.nextInt(1, 9));
        Gate.Hits stalled = run.gate.spoil(
                call -> !call.method().equals("GET") && writesLeft.decrementAndGet() <= 0, FaultProxy.NEVER_ANSWERED);
        boolean killed = killAt(run, stalled, "reindex");
        Verdict.requireEqual("the index after a killed reindex", run.indexed(), run.history.expected());
        if (run.random.nextBoolean()) {
            run.complete("reindex");
        }
        return killed;
    }

    /** At the first bulk that mends a damaged index. */
    static boolean inRepair(Run run) throws Exception {
        run.churn();
        run.sync();
        List<String> ids = List.copyOf(run.history.expected().keySet());
        for (int damaged = 0; damaged < ids.size(); damaged += 4) {
            String document = "/" + run.index + "/_doc/" + ids.get(damaged);
            if (run.random.nextBoolean()) {
                run.elasticsearch.delete(document);
            } else {
                run.elasticsearch.put(document, RowFiles.json(ids.get(damaged), "77"));
            }
        }
        boolean killed = killAt(run, run.gate.landUnanswered(), "verify", "--repair");
        IndexStops.repair(run);
        return killed;
    }

    private static boolean killAt(Run run, Gate.Hits hits, String command, String... options) throws Exception {
        try (CliProcess process = run.spawn(command, options)) {
            return Kills.killWhen(run, process, hits::any);
        } finally {
            run.gate.heal();
        }
    }
}
