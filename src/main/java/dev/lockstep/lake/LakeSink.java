package dev.lockstep.lake;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.UsageException;
import dev.lockstep.model.Write;
import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.scan.table.TableKeys;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.jspecify.annotations.Nullable;

/** Applies writes to the Paimon table, which {@link Lake#prepare} has created. */
public final class LakeSink {
    /** Up to this many files for each checkpoint are cheaper than sending every row to its bucket's subtask. */
    private static final int MAX_FILES_WITHOUT_SHUFFLE = 16;

    private LakeSink() {}

    /** All writes to one key have to come from one subtask, in order. */
    public static void attach(DataStream<Write> writes, Pipeline pipeline, Table table) {
        StreamExecutionEnvironment environment = writes.getExecutionEnvironment();
        if (environment.getCheckpointConfig().isUnalignedCheckpointsEnabled()
                || environment.getConfiguration().get(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE)
                        != CheckpointingMode.EXACTLY_ONCE) {
            throw new UsageException(
                    "Lockstep needs aligned, exactly-once checkpoints; remove execution.checkpointing.unaligned.enabled"
                            + " and execution.checkpointing.mode from Flink's options");
        }
        boolean batch = environment.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH;
        Path folder = pipeline.workDir().table(table.name());
        boolean shuffle = (long) writes.getParallelism() * table.parquet().buckets() > MAX_FILES_WITHOUT_SHUFFLE;
        DataStream<Write> routed = shuffle
                ? writes.partitionCustom((bucket, subtasks) -> bucket % subtasks, new BucketOf(folder))
                : writes;
        routed.transform(
                        table.name() + ": write table",
                        Types.EITHER(PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO, Types.STRING),
                        new TableWriter(folder))
                .uid(table.uid("table-writer"))
                .setParallelism(writes.getParallelism())
                .global()
                .transform(
                        table.name() + ": commit table",
                        Types.VOID,
                        new TableCommitter(
                                pipeline.workDir(),
                                table.name(),
                                batch ? null : table.parquet().compactEvery()))
                .uid(table.uid("table-committer"))
                .forceNonParallel()
                .sinkTo(new DiscardingSink<>())
                .name("end")
                .uid(table.uid("table-end"))
                .setParallelism(1);
    }

    private static final class BucketOf implements KeySelector<Write, Integer> {
        private static final long serialVersionUID = 1L;

        private final Path folder;
        private transient @Nullable TableKeys keys;
        private transient @Nullable RowBuilder keyRows;

        BucketOf(Path folder) {
            this.folder = folder;
        }

        @Override
        public Integer getKey(Write write) {
            if (keys == null || keyRows == null) {
                StoredTable table = StoredTable.open(folder);
                keys = new TableKeys(table);
                keyRows = new RowBuilder(table.schema());
            }
            return keys.bucket((write.row() == null ? keyRows.ofKey(write.key()) : write.row()).binary());
        }
    }
}
