package dev.lockstep.verify;

import dev.lockstep.filter.Filter;
import dev.lockstep.job.Watcher;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowFormat;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.files.Widening;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** What to add to and delete from an older table to get a newer one. Both are read in one layout, and so as bytes. */
public final class Diff {
    private final Location older;
    private final Location newer;
    private final List<String> key;
    private final List<String> digestOf;
    private final List<Column> columns = new ArrayList<>();

    /** The rows of the add and of the delete table. */
    public record Counts(long added, long deleted) {}

    /** With {@code digestOf}, the one key column is computed from those columns. */
    public Diff(Location before, Location after, ColumnChoice choice, List<String> digestOf) {
        if (after.columns().isEmpty()) {
            throw new UsageException(after.name() + " has nothing to read, so every row would be deleted");
        }
        this.older = before.orShapedLike(after);
        this.newer = after;
        this.key = choice.key();
        this.digestOf = digestOf;
        List<String> names = choice.of(newer, older);
        ColumnChoice.require(digestOf.isEmpty() ? key : digestOf, older);
        ColumnChoice.require(digestOf.isEmpty() ? key : digestOf, newer);
        if (!digestOf.isEmpty()) {
            if (key.size() != 1 || ColumnChoice.contains(names, key.get(0))) {
                throw new UsageException("with --digest, --key names one new column");
            }
            if (!digestOf.stream().allMatch(name -> ColumnChoice.contains(names, name))) {
                throw new UsageException("a column of the digest cannot be left out");
            }
            columns.add(new Column(key.get(0), ColumnType.STRING));
        }
        names.forEach(name -> columns.add(new Column(name, type(name))));
    }

    public Counts write(DiffFolder folder, Watcher watcher) throws Exception {
        Schema shared = schema(columns, List.of());
        Side layout = new Side(newer.name(), newer.scan(), shared, Filter.ALL);
        JoinKey joinKey = new Pairing(layout, layout, List.of(), BigDecimal.ZERO).leftKey();
        try (DiffFolder.Draft draft = folder.draft()) {
            JoinJob job = new JoinJob();
            KeyJoin.of(
                            "diff",
                            new KeyJoin.Input(read(job, "old", older, shared), shared.size(), joinKey),
                            new KeyJoin.Input(read(job, "new", newer, shared), shared.size(), joinKey),
                            draft.writer(shared),
                            Types.VOID)
                    .sinkTo(new DiscardingSink<>());
            JobExecutionResult result = job.await(job.start("lockstep diff"), watcher);
            draft.publish();
            return DiffWriter.counts(result);
        }
    }

    /** A declared type outranks one that was guessed from text. */
    private ColumnType type(String name) {
        List<Location> having =
                Stream.of(older, newer).filter(table -> table.has(name)).toList();
        boolean declared = having.stream().anyMatch(Location::typed);
        return having.stream()
                .filter(table -> table.typed() == declared)
                .map(table -> table.column(name).orElseThrow().type())
                .reduce(Widening::of)
                .orElseThrow();
    }

    private DataStream<Row> read(JoinJob job, String role, Location table, Schema shared) throws IOException {
        Schema own = schema(
                columns.stream()
                        .filter(column -> table.has(column.name()) || ColumnChoice.contains(key, column.name()))
                        .toList(),
                digestOf);
        DataStream<Row> rows = job.read(role, new Side(table.name(), table.scan(), own, Filter.ALL));
        return own.size() == shared.size()
                ? rows
                : rows.map(new Padding(own, shared), new RowFormat().typeInformation());
    }

    private Schema schema(List<Column> of, List<String> digested) {
        Schema names = new Schema(of, List.of());
        return new Schema(
                of,
                key.stream().map(names::indexOf).toList(),
                digested.stream().map(names::indexOf).toList());
    }

    /** Gives rows a NULL for each column that only the other table has. */
    private static final class Padding extends RichMapFunction<Row, Row> {
        private static final long serialVersionUID = 1L;

        private final Schema shared;
        private final int[] sources;
        private transient RowBuilder rows;

        Padding(Schema own, Schema shared) {
            this.shared = shared;
            this.sources = shared.names().stream().mapToInt(own::indexOf).toArray();
        }

        @Override
        @Initializer
        public void open(OpenContext context) {
            rows = new RowBuilder(shared);
        }

        @Override
        public Row map(Row row) {
            return rows.of(column -> sources[column] < 0 ? null : row.get(sources[column], shared.type(column)));
        }
    }
}
