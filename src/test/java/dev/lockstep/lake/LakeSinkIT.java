package dev.lockstep.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lockstep.config.ParquetSettings;
import dev.lockstep.job.Engine;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Write;
import dev.lockstep.model.WriteFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LakeSinkIT {
    private static final int KEYS = 100;
    private static final AtomicBoolean FAILED = new AtomicBoolean();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {2, 9})
    void aBatchJobCommitsAtItsEndWithOrWithoutAShuffle(int buckets) throws Exception {
        TestTable table = new TestTable(
                        folder, new ParquetSettings(Duration.ofHours(1), buckets), "id bigint", "v bigint")
                .prepare();
        StreamExecutionEnvironment environment = Engine.batch(Map.of("parallelism.default", "2"));
        LakeSink.attach(writes(environment.fromSequence(0, KEYS - 1), table), table.pipeline, table.table);
        environment.execute();

        assertThat(table.rows()).hasSize(KEYS).contains(table.row("7", "7"));
        assertThat(table.stored().latest().buckets()).hasSize(buckets);
    }

    @Test
    void aStreamSurvivesAFailoverPublishesWhileIdleAndThenAddsNoFiles() throws Exception {
        TestTable table = new TestTable(folder, new ParquetSettings(Duration.ofMillis(300), 2), "id bigint", "v bigint")
                .prepare();
        FAILED.set(false);
        JobClient job = stream(table, 1000).executeAsync();
        try {
            List<String> expected = LongStream.range(900, 1000)
                    .mapToObj(value -> value % KEYS + " " + value)
                    .toList();
            await().atMost(Duration.ofMinutes(2))
                    .ignoreExceptions()
                    .untilAsserted(() -> assertThat(table.published()).containsExactlyInAnyOrderElementsOf(expected));
            assertThat(FAILED).isTrue();
            await().until(() -> new PlainSnapshot(
                            table.stored(), table.pipeline.workDir().parquet("items"))
                    .matches(table.stored().latest()));
            long snapshot = table.stored().latest().snapshot();
            Path version = table.snapshot().toRealPath();
            await().during(Duration.ofSeconds(1))
                    .until(() -> table.stored().latest().snapshot() == snapshot
                            && table.snapshot().toRealPath().equals(version));
        } finally {
            job.cancel().get();
            await().until(job.getJobExecutionResult()::isDone);
        }
    }

    @Test
    void aPublishThatFailsStopsTheJob() throws Exception {
        TestTable table =
                new TestTable(folder, new ParquetSettings(Duration.ofMillis(1), 2), "id bigint", "v bigint").prepare();
        Files.createDirectories(table.snapshot().resolve("someone else's"));

        assertThatThrownBy(stream(table, 0)::execute).hasStackTraceContaining("holds no snapshot of Lockstep's");
    }

    @Test
    void aCheckpointsFileThatCannotBeWrittenStopsTheJob() throws Exception {
        TestTable table =
                new TestTable(folder, new ParquetSettings(Duration.ofHours(1), 1), "id bigint", "v bigint").prepare();
        Files.createFile(Path.of(table.folder().getPath(), "bucket-0"));

        assertThatThrownBy(stream(table, 900)::execute)
                .hasStackTraceContaining("cannot write to " + table.folder())
                .hasStackTraceContaining("bucket-0");
    }

    private static StreamExecutionEnvironment stream(TestTable table, long count) {
        StreamExecutionEnvironment environment = Engine.environment(Map.of(
                "parallelism.default", "2",
                "execution.checkpointing.interval", "100ms",
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.delay", "0s"));
        DataStream<Long> numbers = environment
                .fromSequence(0, Long.MAX_VALUE - 1)
                .setParallelism(1)
                .map(new SlowAndFailingOnce())
                .setParallelism(1)
                .filter(number -> number < count)
                .setParallelism(1);
        LakeSink.attach(writes(numbers.keyBy(number -> number % KEYS), table), table.pipeline, table.table);
        return environment;
    }

    private static DataStream<Write> writes(DataStream<Long> numbers, TestTable table) {
        Schema schema = table.table.schema();
        return numbers.map(
                number -> {
                    Row row = new RowBuilder(schema).of(column -> column == 0 ? number % KEYS : number);
                    return new Write(RowKey.of(schema, row), row, 0);
                },
                new WriteFormat().typeInformation());
    }

    private static final class SlowAndFailingOnce implements MapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long map(Long number) throws InterruptedException {
            Thread.sleep(2);
            if (number == 950 && FAILED.compareAndSet(false, true)) {
                throw new IllegalStateException("injected");
            }
            return number;
        }
    }
}
