package dev.lockstep.source.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.job.Engine;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ScanSourceIT {
    private static final Schema SCHEMA = new Schema(List.of(new Column("id", ColumnType.STRING)), List.of(0));
    private static final int ROWS = 2500;

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void readsEveryRowOnceAndCountsThem(String chaining) throws Exception {
        StreamExecutionEnvironment environment =
                Engine.batch(Map.of("parallelism.default", "2", "pipeline.operator-chaining.enabled", chaining));
        List<ScanSplit> splits = IntStream.rangeClosed(1, 5)
                .<ScanSplit>mapToObj(split -> new Numbers("split " + split, split * 1000L))
                .toList();
        List<String> seen = new ArrayList<>();

        try (CloseableIterator<String> rows = ScanSource.stream(environment, "numbers", splits, new Ids(), Types.STRING)
                .collectAsync()) {
            JobClient job = environment.executeAsync();
            rows.forEachRemaining(seen::add);

            assertThat(ScanProgress.of(job.getJobExecutionResult().get().getAllAccumulatorResults(), "numbers"))
                    .isEqualTo(new ScanProgress(5 * ROWS, ScanProgress.totalWeight(splits)));
        }
        assertThat(seen).hasSize(5 * ROWS).doesNotHaveDuplicates().contains("bad split 3", "split 3/8");
    }

    private record Ids() implements ScanMapper<String> {
        @Override
        public void row(Row row, Collector<String> out) {
            out.collect(row.binary().getString(0).toString());
        }

        @Override
        public void badRow(DeadLetter letter, Collector<String> out) {
            out.collect("bad " + letter.origin());
        }
    }

    private record Numbers(String name, long weight) implements ScanSplit {
        @Override
        public RowReader open() {
            RowBuilder builder = new RowBuilder(SCHEMA);
            return new RowReader() {
                private int read;

                @Override
                public @Nullable Row next() {
                    if (++read == 7) {
                        throw new BadRowException(new DeadLetter(DeadLetter.Kind.ROW, "injected", name, null, null, 0));
                    }
                    return read > ROWS ? null : builder.of(column -> name + "/" + read);
                }

                @Override
                public double fractionRead() {
                    return (double) read / ROWS;
                }

                @Override
                public void close() {}
            };
        }
    }
}
