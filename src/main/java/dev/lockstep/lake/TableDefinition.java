package dev.lockstep.lake;

import dev.lockstep.config.Table;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.table.PaimonTypes;
import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;
import org.jspecify.annotations.Nullable;

/** Creates a table's Paimon schema, or brings it in line with the pipeline file. */
final class TableDefinition {
    private static final int INT_DIGITS = 10;
    private static final int BIGINT_DIGITS = 19;

    private TableDefinition() {}

    static void apply(Path folder, Table table) throws IOException {
        Optional<StoredTable> stored = StoredTable.find(folder);
        stored.ifPresent(existing -> requireFit(existing, table));
        if (stored.isPresent()
                && stored.get().schema().columns().equals(table.schema().columns())) {
            return;
        }
        TableSchema next = next(stored.orElse(null), table);
        boolean committed;
        try {
            committed = StoredTable.schemas(folder).commit(next);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new StopException("table " + table.name() + " cannot be stored: " + e.getMessage(), e);
        } catch (Exception e) {
            throw new IOException("cannot write the schema of " + folder, e);
        }
        if (!committed) {
            throw new IOException("another process is changing the schema of " + folder);
        }
    }

    /** Files name columns by id. A column that was removed and comes back gets a new one, and so starts as NULL. */
    private static TableSchema next(@Nullable StoredTable stored, Table table) {
        Schema schema = table.schema();
        int highestId = stored == null ? -1 : stored.paimon().schema().highestFieldId();
        List<DataField> fields = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            int known = stored == null ? -1 : stored.schema().indexOf(schema.name(column));
            int id = stored == null || known < 0
                    ? ++highestId
                    : stored.paimon().schema().fields().get(known).id();
            DataField field = PaimonTypes.field(id, schema.columns().get(column));
            fields.add(
                    schema.key().contains(column) ? field.newType(field.type().notNull()) : field);
        }
        Map<String, String> options = Map.of(
                "bucket",
                String.valueOf(table.parquet().buckets()),
                "file.format",
                "parquet",
                "num-levels",
                String.valueOf(DataFiles.TOP_LEVEL + 1),
                "data-file.thin-mode",
                "true",
                "read.batch-size",
                "128",
                "write-only",
                "true");
        long id = stored == null ? 0 : stored.paimon().schema().id() + 1;
        return new TableSchema(id, fields, highestId, List.of(), schema.keyNames(), options, null);
    }

    static void requireFit(StoredTable stored, Table table) {
        Schema old = stored.schema();
        Schema schema = table.schema();
        if (!key(old).equalsIgnoreCase(key(schema))) {
            throw refusal(table, "its key is " + key(old) + " and cannot become " + key(schema));
        }
        if (stored.buckets() != table.parquet().buckets()) {
            throw refusal(
                    table,
                    "it has " + stored.buckets() + " buckets and cannot get "
                            + table.parquet().buckets());
        }
        for (Column column : schema.columns()) {
            int known = old.indexOf(column.name());
            if (known >= 0 && !holds(column.type(), old.type(known))) {
                throw refusal(
                        table,
                        "column " + column.name() + " is " + old.type(known) + " and cannot become " + column.type());
            }
        }
    }

    private static String key(Schema schema) {
        return schema.key().stream()
                .map(column -> schema.name(column) + " " + schema.type(column))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** Whether every value of the old type is also a value of the new one. */
    private static boolean holds(ColumnType next, ColumnType old) {
        int wholeDigits = next.precision() - next.scale();
        if (next.kind() == old.kind()) {
            return next.scale() >= old.scale() && wholeDigits >= old.precision() - old.scale();
        }
        return switch (old.kind()) {
            case INT -> next.kind() == Kind.BIGINT || (next.kind() == Kind.DECIMAL && wholeDigits >= INT_DIGITS);
            case BIGINT -> next.kind() == Kind.DECIMAL && wholeDigits >= BIGINT_DIGITS;
            case FLOAT -> next.kind() == Kind.DOUBLE;
            default -> false;
        };
    }

    private static StopException refusal(Table table, String reason) {
        return new StopException("table " + table.name() + ": " + reason
                + ". Undo that change in the pipeline file, or give the table a new name or work-dir and load it again"
                + " with 'lockstep bootstrap' or 'lockstep run'.");
    }
}
