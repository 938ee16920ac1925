package dev.lockstep.verify;

import dev.lockstep.filter.Filter;
import dev.lockstep.format.Lines;
import dev.lockstep.job.Watcher;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowFormat;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.source.scan.ScanMapper;
import dev.lockstep.source.scan.ScanProgress;
import dev.lockstep.source.scan.ScanSource;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperatorFactory;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;

/** A batch job that reads tables to join them. A row that cannot be read fails it: skipped, it would look deleted. */
public final class JoinJob {
    /** Reading takes about this much of the time, and the merge the rest. */
    private static final double READING = 0.8;

    /** A result holds up to two rows, and Flink fails on one that does not fit a batch. */
    private static final MemorySize LARGEST_RESULT = new MemorySize(3L * Lines.MAX_BYTES);

    private final StreamExecutionEnvironment environment = KeyJoin.environment();
    private final Map<String, Long> weights = new LinkedHashMap<>();

    DataStream<Row> read(String role, Side side) throws IOException {
        return read(
                role,
                side.scan() instanceof FileScan files
                        ? files.splits(side.schema(), side.filter())
                        : side.scan().splits(side.schema()),
                side.filter());
    }

    public DataStream<Row> read(String role, List<ScanSplit> splits, Filter filter) {
        weights.put(role, ScanProgress.totalWeight(splits));
        return ScanSource.stream(environment, role, splits, new Passing(filter), new RowFormat().typeInformation());
    }

    /** Runs the job and streams its results to the consumer, in the calling thread. */
    @SuppressWarnings("try") // Flink declares that closing the iterator throws any Exception.
    public <T> JobExecutionResult collect(String name, DataStream<T> results, Watcher watcher, Consumer<T> consumer)
            throws Exception {
        environment.configure(new Configuration().set(CollectSinkOperatorFactory.MAX_BATCH_SIZE, LARGEST_RESULT));
        try (CloseableIterator<T> collected = results.collectAsync()) {
            JobClient client = start(name);
            FutureTask<JobExecutionResult> result = new FutureTask<>(() -> await(client, watcher));
            Thread watching = new Thread(result, "progress");
            watching.setDaemon(true);
            watching.start();
            collected.forEachRemaining(consumer);
            return result.get();
        }
    }

    JobClient start(String name) throws Exception {
        return environment.executeAsync(name);
    }

    JobExecutionResult await(JobClient job, Watcher watcher) throws ExecutionException, InterruptedException {
        return Watcher.await(job, accumulators -> {
            long rows = 0;
            double read = 0;
            for (Map.Entry<String, Long> side : weights.entrySet()) {
                ScanProgress progress = ScanProgress.of(accumulators, side.getKey());
                rows += progress.rows();
                read += side.getValue() == 0 ? 1 : (double) progress.weight() / side.getValue();
            }
            watcher.update(
                    rows, READING * read / weights.size() + (1 - READING) * KeyJoin.fractionMerged(accumulators));
        });
    }

    private record Passing(Filter filter) implements ScanMapper<Row> {
        @Override
        public void row(Row row, Collector<Row> out) {
            if (filter.passes(row)) {
                out.collect(row);
            }
        }

        @Override
        public void badRow(DeadLetter letter, Collector<Row> out) {
            throw new StopException("cannot read " + letter.origin() + ": " + letter.reason());
        }
    }
}
