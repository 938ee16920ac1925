package dev.lockstep.job.join;

import dev.lockstep.job.Engine;
import dev.lockstep.model.Row;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Map;
import org.apache.flink.api.common.functions.AbstractRichFunction;
import org.apache.flink.api.common.functions.Partitioner;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

/**
 * The full outer join of two bounded streams of rows, grouped by key. Rows travel in packs and are ordered on disk by
 * their key's hash, so the heap that a task needs depends on neither the tables' size nor a key's number of rows.
 */
public final class KeyJoin {
    static final String MERGED = "join:merged";

    /** One machine runs all tasks at once, so the packs need not rest on disk between them. */
    private static final Map<String, String> PIPELINED =
            Map.of("execution.batch-shuffle-mode", "ALL_EXCHANGES_PIPELINED", "jobmanager.scheduler", "Default");

    private KeyJoin() {}

    /** Rows belong together when these bytes are equal. */
    public interface Key extends Serializable {
        byte[] of(Row row);
    }

    /** One side of the join, whose rows have this number of columns. */
    public record Input(DataStream<Row> rows, int columns, Key key) {}

    /** What becomes of each key's rows. */
    public abstract static class Joiner<T> extends AbstractRichFunction {
        private static final long serialVersionUID = 1L;

        /**
         * Called once for each key. A side that lacks the key has no rows. Rows come in the unsigned order of their
         * bytes, and need not be read to the end.
         */
        public abstract void join(byte[] key, Iterator<Row> left, Iterator<Row> right, Collector<T> out)
                throws IOException;

        /** Called after a task's last key. */
        public void finish() throws IOException {}
    }

    /** The batch environment in which the join is fastest. It works in any other too. */
    public static StreamExecutionEnvironment environment() {
        return Engine.batch(Engine.isEmbedded() ? PIPELINED : Map.of());
    }

    /** How far the merge of a job's one join is, from 0 to 1. It begins when both inputs have ended. */
    public static double fractionMerged(Map<String, Object> accumulators) {
        return (Double) accumulators.getOrDefault(MERGED, 0.0);
    }

    public static <T> SingleOutputStreamOperator<T> of(
            String name, Input left, Input right, Joiner<T> joiner, TypeInformation<T> result) {
        int tasks = Math.max(1, left.rows().getExecutionEnvironment().getParallelism());
        return packs(left, tasks)
                .connect(packs(right, tasks))
                .transform(name, result, new KeyJoinOperator<>(joiner, left.columns(), right.columns()))
                .setParallelism(tasks);
    }

    private static DataStream<RowPack> packs(Input input, int tasks) {
        Partitioner<Integer> toTask = (task, count) -> task;
        return input.rows()
                .transform("pack", new RowPack.Format().typeInformation(), new RowPacker(input.key(), tasks))
                .partitionCustom(toTask, RowPack::task);
    }
}
