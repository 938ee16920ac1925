package dev.lockstep.verify;

import com.google.common.collect.Iterators;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.model.Row;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.util.Collector;

/** Compares each key's rows. It emits the differences, and leaves its {@link Findings} in the job's result. */
final class Comparer extends KeyJoin.Joiner<Difference> {
    private static final long serialVersionUID = 1L;
    private static final String FINDINGS = "findings";

    private final Pairing pairing;
    private final Findings findings;

    Comparer(Pairing pairing) {
        this.pairing = pairing;
        this.findings = new Findings(pairing);
    }

    static Findings findings(JobExecutionResult result, Pairing pairing) {
        Findings all = new Findings(pairing);
        result.<List<Findings>>getAccumulatorResult(FINDINGS).forEach(all::addAll);
        return all;
    }

    @Override
    public void join(byte[] key, Iterator<Row> lefts, Iterator<Row> rights, Collector<Difference> out) {
        Row left = Iterators.getNext(lefts, null);
        Row right = Iterators.getNext(rights, null);
        long leftCount = left == null ? 0 : 1L + Iterators.size(lefts);
        long rightCount = right == null ? 0 : 1L + Iterators.size(rights);
        findings.countRows(leftCount, rightCount);
        Optional<Difference> difference = leftCount > 1 || rightCount > 1
                ? Optional.of(new Difference(left, leftCount, right, rightCount, new BitSet()))
                : pairing.compare(left, right);
        if (difference.isPresent()) {
            findings.add(difference.get());
            out.collect(difference.get());
        }
    }

    /** Not sooner, because Flink's heartbeat serializes accumulators while the task runs. */
    @Override
    public void finish() {
        ListAccumulator<Findings> ofTask = new ListAccumulator<>();
        ofTask.add(findings);
        getRuntimeContext().addAccumulator(FINDINGS, ofTask);
    }
}
