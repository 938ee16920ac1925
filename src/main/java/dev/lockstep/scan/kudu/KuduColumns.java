package dev.lockstep.scan.kudu;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Nearest;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.model.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.client.KuduPredicate;
import org.apache.kudu.client.KuduTable;
import org.jspecify.annotations.Nullable;

/** Matches wanted columns with those of a Kudu table. */
record KuduColumns(KuduTable table) {
    /** Kudu's key columns come first. */
    Schema schema() {
        return new Schema(
                table.getSchema().getColumns().stream()
                        .map(column -> new Column(column.getName(), KuduRows.typeOf(column)))
                        .toList(),
                IntStream.range(0, table.getSchema().getPrimaryKeyColumnCount())
                        .boxed()
                        .toList());
    }

    List<String> projection(Schema wanted) {
        return IntStream.range(0, wanted.size())
                .filter(column -> !wanted.isComputed(column))
                .mapToObj(column -> find(wanted.name(column)).getName())
                .toList();
    }

    /** Predicates that the key's row meets. A column that has to be converted gives none. */
    List<KuduPredicate> predicates(Schema wanted, RowKey key) {
        List<KuduPredicate> predicates = new ArrayList<>();
        List<String> parts = key.parts(wanted);
        for (int part = 0; wanted.digestOf().isEmpty() && part < parts.size(); part++) {
            int column = wanted.key().get(part);
            ColumnSchema source = find(wanted.name(column));
            Object bound = bound(KuduRows.typeOf(source).kind(), Values.parse(wanted.type(column), parts.get(part)));
            if (bound != null) {
                predicates.add(KuduPredicate.newComparisonPredicate(source, KuduPredicate.ComparisonOp.EQUAL, bound));
            }
        }
        return predicates;
    }

    private static @Nullable Object bound(Kind kind, Object value) {
        Object instant = value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : value;
        return switch (kind) {
            case STRING -> value instanceof String ? value : null;
            case BYTES -> value instanceof byte[] ? value : null;
            case INT, BIGINT -> value instanceof Integer || value instanceof Long ? ((Number) value).longValue() : null;
            case DATE -> value instanceof LocalDate date ? date.toEpochDay() : null;
            case TIMESTAMPTZ ->
                instant instanceof Instant at ? at.getEpochSecond() * 1_000_000 + at.getNano() / 1000 : null;
            default -> null;
        };
    }

    private ColumnSchema find(String name) {
        if (table.getSchema().hasColumn(name)) {
            return table.getSchema().getColumn(name);
        }
        Schema schema = schema();
        if (schema.indexOf(name) < 0) {
            throw new UsageException("Kudu table " + table.getName() + " has no column '" + name + "'"
                    + Nearest.hint(name, schema.names()));
        }
        return table.getSchema().getColumnByIndex(schema.indexOf(name));
    }
}
