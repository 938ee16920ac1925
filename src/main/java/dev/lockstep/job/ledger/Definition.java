package dev.lockstep.job.ledger;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Table;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** What in a table's part of the pipeline file decides which rows it holds. */
public record Definition(List<String> columns, String key, String filter, String version, String source) {
    public static Definition of(Table table) {
        Schema schema = table.schema();
        return new Definition(
                IntStream.range(0, schema.size())
                        .mapToObj(column -> schema.name(column) + " " + schema.type(column))
                        .toList(),
                spell(schema, schema.key())
                        + (schema.digestOf().isEmpty() ? "" : " = md5 of " + spell(schema, schema.digestOf())),
                table.filter().canonical(),
                table.version() == null ? "none" : spell(schema, List.of(table.version())),
                source(table.changes()));
    }

    /** Why rows stored under this definition would be wrong under a new one. Column types are the table's to judge. */
    public Optional<String> conflictWith(Definition now) {
        if (!key.equals(now.key)) {
            return Optional.of("its key changed from " + key + " to " + now.key);
        }
        if (!filter.equals(now.filter)) {
            return Optional.of("its filter changed");
        }
        if (!version.equals(now.version)) {
            return Optional.of("its version column changed from " + version + " to " + now.version);
        }
        return source.equals(now.source)
                ? Optional.empty()
                : Optional.of("its changes came from " + source + " and now come from " + now.source);
    }

    /** State spells an int like a bigint. A change between them is the table's to refuse. */
    private static String spell(Schema schema, List<Integer> columns) {
        return columns.stream()
                .map(column -> {
                    ColumnType type = schema.type(column);
                    boolean whole = type.kind() == ColumnType.Kind.INT || type.kind() == ColumnType.Kind.BIGINT;
                    return schema.name(column).toLowerCase(Locale.ROOT) + " " + (whole ? "integer" : type);
                })
                .toList()
                .toString();
    }

    /** A folder may move, so its location is left out. */
    private static String source(Changes changes) {
        if (changes instanceof Changes.OfEvents log) {
            String picked = log.events().sourceTable() == null
                    ? ""
                    : " for " + log.events().sourceTable();
            return (log instanceof Changes.Topic topic ? "topic " + topic.name() : "event files") + picked;
        }
        return changes instanceof Changes.Kudu kudu ? "Kudu table " + kudu.table() : "daily snapshots";
    }
}
