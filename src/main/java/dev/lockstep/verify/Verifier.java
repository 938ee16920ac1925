package dev.lockstep.verify;

import dev.lockstep.job.Watcher;
import dev.lockstep.job.join.KeyJoin;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Runs a {@link Comparison} as a batch job. */
public final class Verifier {
    private static final String JOB_NAME = "lockstep verify";

    private Verifier() {}

    public static Findings run(Comparison comparison, Watcher watcher) throws Exception {
        JoinJob job = new JoinJob();
        differences(job, comparison).sinkTo(new DiscardingSink<>());
        return Comparer.findings(job.await(job.start(JOB_NAME), watcher), comparison.pairing());
    }

    /** Also streams every difference to the consumer, in the calling thread and in no particular order. */
    public static Findings run(Comparison comparison, Watcher watcher, Consumer<Difference> consumer) throws Exception {
        JoinJob job = new JoinJob();
        return Comparer.findings(
                job.collect(JOB_NAME, differences(job, comparison), watcher, consumer), comparison.pairing());
    }

    private static DataStream<Difference> differences(JoinJob job, Comparison comparison) throws IOException {
        Side left = comparison.left();
        Side right = comparison.right();
        Pairing pairing = comparison.pairing();
        return KeyJoin.of(
                "compare",
                new KeyJoin.Input(job.read("left", left), left.schema().size(), pairing.leftKey()),
                new KeyJoin.Input(job.read("right", right), right.schema().size(), pairing.rightKey()),
                new Comparer(pairing),
                new Difference.Format().typeInformation());
    }
}
