package dev.lockstep.config;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Nearest;
import dev.lockstep.model.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads a table's {@code columns} and {@code key}. */
final class SchemaSections {
    private static final List<String> TYPES = List.of(
            "string",
            "boolean",
            "int",
            "bigint",
            "float",
            "double",
            "decimal(p,s)",
            "date",
            "time",
            "timestamp(p)",
            "timestamptz(p)",
            "bytes");

    /** Paimon's own columns, beside those that start with {@code _KEY_}. */
    private static final Set<String> RESERVED =
            Set.of("_sequence_number", "_value_kind", "_level", "_row_id", "rowkind");

    private SchemaSections() {}

    static Schema read(Section table, Optional<Schema> kudu) {
        List<Column> columns = new ArrayList<>();
        if (kudu.isPresent() && table.optional("columns").isEmpty()) {
            kudu.get().columns().forEach(column -> add(columns, column.name(), column.type(), table.whole()));
        } else {
            table.required("columns").section().entries().forEach((name, type) -> add(columns, name, type(type), type));
        }
        if (kudu.isPresent() && table.optional("key").isEmpty()) {
            Schema listed = new Schema(columns, List.of());
            return new Schema(
                    columns,
                    kudu.get().keyNames().stream()
                            .map(name -> indexOf(name, table.whole(), listed))
                            .toList());
        }
        Setting key = table.required("key");
        return key.isSection() ? withDigestKey(columns, key) : new Schema(columns, indexes(key, columns));
    }

    /** The index of the column that a setting names. */
    static int indexOf(String name, Setting where, Schema schema) {
        int index = schema.indexOf(name);
        if (index < 0) {
            throw where.mistake("'" + name + "' is not among the columns" + Nearest.hint(name, schema.names()));
        }
        return index;
    }

    private static Schema withDigestKey(List<Column> columns, Setting setting) {
        Section key = setting.section("column", "digest-of");
        Setting name = key.required("column");
        if (new Schema(columns, List.of()).indexOf(name.text()) < 0) {
            add(columns, name.text(), ColumnType.STRING, name);
        }
        List<Integer> digest = indexes(name, columns);
        List<Integer> sources = indexes(key.required("digest-of"), columns);
        if (!columns.get(digest.get(0)).type().equals(ColumnType.STRING)) {
            throw name.mistake("a digest is text, so its column has to be a string");
        }
        if (sources.containsAll(digest)) {
            throw key.required("digest-of").mistake("cannot hold the digest's own column");
        }
        return new Schema(columns, digest, sources);
    }

    private static List<Integer> indexes(Setting names, List<Column> columns) {
        List<Integer> indexes = new ArrayList<>();
        for (Setting name : names.list()) {
            int index = indexOf(name.text(), name, new Schema(columns, List.of()));
            if (indexes.contains(index)) {
                throw name.mistake("'" + name.text() + "' is given twice");
            }
            indexes.add(index);
        }
        return indexes;
    }

    private static void add(List<Column> columns, String name, ColumnType type, Setting where) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        if (RESERVED.contains(lowerCase) || lowerCase.startsWith("_key_")) {
            throw where.mistake("the Paimon table reserves the name '" + name + "'");
        }
        for (Column other : columns) {
            if (other.name().equalsIgnoreCase(name)) {
                throw where.mistake("'" + name + "' and '" + other.name() + "' differ only in letter case");
            }
        }
        columns.add(new Column(name, type));
    }

    private static ColumnType type(Setting type) {
        String text = type.text();
        return ColumnType.parse(text)
                .orElseThrow(() -> type.mistake("'" + text + "' is none of " + String.join(", ", TYPES)
                        + " (a decimal has up to 38 digits, a timestamp up to 9)" + Nearest.hint(text, TYPES)));
    }
}
