package dev.lockstep.index;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Metric;
import dev.lockstep.model.Tally;
import dev.lockstep.model.Write;
import java.io.IOException;
import java.util.concurrent.locks.Lock;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;

/**
 * Writes a table's changes to its index, which {@link Indexes#prepare} has made ready. It keeps no state: a checkpoint
 * waits until the index has all before it. It is an operator because Flink's sink writers cannot reach accumulators.
 */
public final class IndexSink extends AbstractStreamOperator<Void> implements OneInputStreamOperator<Write, Void> {
    private static final long serialVersionUID = 1L;

    private final Target target;
    private final String table;
    private final Path deadLetterFolder;
    private transient DeadLetterWriter deadLetters;
    private transient Tally rejected;
    private transient Tally delay;
    private transient JobWriter writer;
    private transient Sender sender;

    private IndexSink(Pipeline pipeline, Table table) {
        this.target = Target.of(pipeline, table);
        this.table = table.name();
        this.deadLetterFolder = pipeline.workDir().deadLetters(table.name());
        this.chainingStrategy = ChainingStrategy.ALWAYS;
    }

    /** Does nothing for a table without an index. All writes of one key have to be in one subtask. */
    public static void attach(DataStream<Write> writes, Pipeline pipeline, Table table) {
        if (table.index() != null) {
            writes.transform(table.name() + ": index", Types.VOID, new IndexSink(pipeline, table))
                    .uid(table.uid("index"))
                    .getTransformation()
                    .setParallelism(
                            writes.getParallelism(), writes.getTransformation().isParallelismConfigured());
        }
    }

    @Override
    @Initializer
    public void open() {
        deadLetters = new DeadLetterWriter(deadLetterFolder);
        rejected = new Tally(getRuntimeContext(), table, Metric.DEAD_LETTERS);
        delay = new Tally(getRuntimeContext(), table, Metric.INDEX_DELAY);
        Tally stalled = new Tally(getRuntimeContext(), table, Metric.INDEX_STALLED);
        writer = new JobWriter(target, this::reject, stalled::set);
        Lock turn = Turns.of(
                getRuntimeContext().getJobInfo().getJobId(),
                table,
                getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
        sender = new Sender(
                "index " + target.name(),
                turn,
                this::deliver,
                getContainingTask().getEnvironment()::failExternally);
        sender.start();
    }

    @Override
    public void processElement(StreamRecord<Write> write) throws IOException, InterruptedException {
        sender.add(write.getValue());
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws IOException, InterruptedException {
        finish();
        writer.checkpointed();
    }

    @Override
    public void finish() throws IOException, InterruptedException {
        sender.flush();
        deadLetters.flush();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(
                sender == null ? null : sender::stop,
                writer,
                deadLetters == null ? null : deadLetters::discard,
                super::close);
    }

    private void deliver(Waiting batch) throws IOException {
        writer.write(batch.edits());
        delay.set(Math.max(0, System.currentTimeMillis() - batch.oldestTime()));
    }

    private void reject(DeadLetter letter) throws IOException {
        deadLetters.add(letter);
        rejected.add(1);
    }
}
