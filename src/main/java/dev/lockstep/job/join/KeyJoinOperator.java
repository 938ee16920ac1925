package dev.lockstep.job.join;

import dev.lockstep.model.Initializer;
import java.io.IOException;
import org.apache.flink.api.common.accumulators.DoubleCounter;
import org.apache.flink.runtime.io.disk.iomanager.IOManager;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.TimestampedCollector;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.apache.flink.util.IOUtils;

/** One task of a {@link KeyJoin}: spills both inputs as they come, and merges them when both have ended. */
final class KeyJoinOperator<T> extends AbstractUdfStreamOperator<T, KeyJoin.Joiner<T>>
        implements TwoInputStreamOperator<RowPack, RowPack, T> {
    private static final long serialVersionUID = 1L;

    private final int leftColumns;
    private final int rightColumns;
    private final DoubleCounter merged = new DoubleCounter();
    private transient RunWriter leftRuns;
    private transient RunWriter rightRuns;

    KeyJoinOperator(KeyJoin.Joiner<T> joiner, int leftColumns, int rightColumns) {
        super(joiner);
        this.leftColumns = leftColumns;
        this.rightColumns = rightColumns;
    }

    @Override
    @Initializer
    public void open() throws Exception {
        super.open();
        getRuntimeContext().addAccumulator(KeyJoin.MERGED, merged);
        IOManager disks = getContainingTask().getEnvironment().getIOManager();
        leftRuns = new RunWriter(disks.createChannel().getPathFile().toPath());
        rightRuns = new RunWriter(disks.createChannel().getPathFile().toPath());
    }

    @Override
    public void processElement1(StreamRecord<RowPack> pack) throws IOException {
        leftRuns.add(pack.getValue().entries());
    }

    @Override
    public void processElement2(StreamRecord<RowPack> pack) throws IOException {
        rightRuns.add(pack.getValue().entries());
    }

    @Override
    public void finish() throws IOException {
        Collector<T> out = new TimestampedCollector<>(output);
        MergedRuns left = new MergedRuns(leftRuns.readers(), leftColumns);
        MergedRuns right = new MergedRuns(rightRuns.readers(), rightColumns);
        double shareOfHash = 0x1p-32 / getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
        for (RunReader next = MergedRuns.first(left, right); next != null; next = MergedRuns.first(left, right)) {
            // Hashes are spread evenly and come in order, so each tells how far the merge is.
            merged.add(((long) next.hash() - Integer.MIN_VALUE) * shareOfHash - merged.getLocalValuePrimitive());
            byte[] key = next.key();
            left.select(key);
            right.select(key);
            userFunction.join(key, left, right, out);
            left.skipRest();
            right.skipRest();
        }
        userFunction.finish();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(leftRuns, rightRuns, super::close);
    }
}
