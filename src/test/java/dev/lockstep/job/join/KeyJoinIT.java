package dev.lockstep.job.join;

import static org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.lockstep.job.Engine;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowFormat;
import dev.lockstep.model.Schema;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

class KeyJoinIT {
    private static final Schema SCHEMA = new Schema(
            List.of(new Column("id", ColumnType.of(ColumnType.Kind.BIGINT)), new Column("text", ColumnType.STRING)),
            List.of(0));
    private static final long ROWS = 400_000;
    private static final long HOT = -1;

    /** Enough rows for several runs and for keys that share a hash. */
    @Test
    void groupsEveryKeyOnceAcrossRunsWithAHotKeyAndRowsLargerThanARun() throws Exception {
        StreamExecutionEnvironment environment = KeyJoin.environment().setParallelism(2);
        Map<Long, long[]> expected = new HashMap<>();
        LongStream.range(0, ROWS).forEach(row -> {
            expected.computeIfAbsent(key(row), key -> new long[2])[0]++;
            expected.computeIfAbsent(key(row + 1000), key -> new long[2])[1]++;
        });

        try (CloseableIterator<long[]> groups = KeyJoin.of(
                        "join",
                        input(environment, 0),
                        input(environment, 1000),
                        new Counter(),
                        LONG_PRIMITIVE_ARRAY_TYPE_INFO)
                .executeAndCollect()) {
            groups.forEachRemaining(
                    group -> assertThat(expected.remove(group[0])).containsExactly(group[1], group[2]));
        }

        assertThat(expected).isEmpty();
    }

    @Test
    void joinsWithAnEmptySideOverBlockingExchanges() throws Exception {
        StreamExecutionEnvironment environment = Engine.batch(Map.of()).setParallelism(3);
        KeyJoin.Input empty = input(environment, 1, 1);
        KeyJoin.Input left = new KeyJoin.Input(empty.rows().filter(row -> false), 2, empty.key());

        List<long[]> groups = Lists.newArrayList(
                KeyJoin.of("join", left, input(environment, 1, 2), new Counter(), LONG_PRIMITIVE_ARRAY_TYPE_INFO)
                        .executeAndCollect());

        assertThat(groups).containsExactlyInAnyOrder(new long[] {1, 0, 1}, new long[] {2, 0, 1});
    }

    private static long key(long row) {
        return row % 5 == 0 ? HOT : row;
    }

    private static KeyJoin.Input input(StreamExecutionEnvironment environment, long first) {
        return input(environment, first, first + ROWS - 1);
    }

    private static KeyJoin.Input input(StreamExecutionEnvironment environment, long first, long last) {
        return new KeyJoin.Input(
                environment
                        .fromSequence(first, last)
                        .map(
                                row -> new RowBuilder(SCHEMA).of(column -> column == 0 ? (Object) key(row) : text(row)),
                                new RowFormat().typeInformation()),
                SCHEMA.size(),
                row -> Longs.toByteArray(row.binary().getLong(0)));
    }

    private static String text(long row) {
        return "x".repeat(row == 777 ? 17 << 20 : (int) (row * 31 % 200));
    }

    private static final class Counter extends KeyJoin.Joiner<long[]> {
        private static final long serialVersionUID = 1L;

        @Override
        public void join(byte[] key, Iterator<Row> left, Iterator<Row> right, Collector<long[]> out) {
            long count = 0;
            byte[] previous = {};
            while (left.hasNext()) {
                Row row = left.next();
                if (Arrays.compareUnsigned(previous, row.bytes()) > 0
                        || row.binary().getLong(0) != Longs.fromByteArray(key)) {
                    throw new AssertionError("a row is out of order, or under another key");
                }
                previous = row.bytes();
                count++;
            }
            out.collect(new long[] {Longs.fromByteArray(key), count, Iterators.size(right)});
        }
    }
}
