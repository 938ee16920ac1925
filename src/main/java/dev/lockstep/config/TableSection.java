package dev.lockstep.config;

import dev.lockstep.config.EventSettings.Decimals;
import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.filter.Filter;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one entry of {@code tables}. */
final class TableSection {
    private static final int MAX_BUCKETS = 4096;
    private static final Set<Kind> UNORDERED = Set.of(Kind.BOOLEAN, Kind.FLOAT, Kind.DOUBLE, Kind.BYTES);
    private static final List<String> EVENT_KEYS = List.of("format", "source-table", "decimals", "placeholder");

    private final Section pipeline;

    private final KuduSchemas kuduSchemas;

    TableSection(Section pipeline, KuduSchemas kuduSchemas) {
        this.kuduSchemas = kuduSchemas;
        this.pipeline = pipeline;
    }

    Table read(String name, Setting setting) {
        Section table =
                setting.section("key", "columns", "filter", "version", "changes", "bootstrap", "parquet", "index");
        Changes changes = changes(table.required("changes"));
        Bootstrap bootstrap = table.optional("bootstrap").map(this::bootstrap).orElse(null);
        Schema schema = SchemaSections.read(table, kuduSchema(table));
        return new Table(
                name,
                schema,
                table.optional("filter").map(where -> filter(where, schema)).orElse(Filter.ALL),
                table.optional("version").map(column -> version(column, schema)).orElse(null),
                changes,
                bootstrap,
                table.optional("parquet").map(TableSection::parquet).orElse(ParquetSettings.DEFAULT),
                table.optional("index")
                        .map(index -> IndexSection.read(needing("elasticsearch", index), schema))
                        .orElse(null));
    }

    /** The schema of the table's Kudu source, if it has one and leaves its columns or its key to it. */
    private Optional<Schema> kuduSchema(Section table) {
        if (table.optional("columns").isPresent() && table.optional("key").isPresent()) {
            return Optional.empty();
        }
        return Stream.of("changes", "bootstrap")
                .flatMap(key ->
                        table.optional(key).flatMap(source -> source.section().optional("kudu")).stream())
                .findFirst()
                .map(this::askKudu);
    }

    private Schema askKudu(Setting table) {
        KuduSettings kudu = ServerSections.kudu(pipeline.required("kudu"));
        try {
            return kuduSchemas.of(kudu, table.text());
        } catch (UsageException e) {
            throw table.mistake(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new StopException(table.path() + " leaves its columns or key to Kudu: " + e.getMessage(), e);
        }
    }

    private Changes changes(Setting setting) {
        Section changes = setting.section(
                "topic", "files", "kudu", "snapshots", "format", "source-table", "decimals", "placeholder");
        String kind = changes.oneOf("topic", "files", "kudu", "snapshots");
        Setting source = changes.required(kind);
        if (kind.equals("topic")) {
            return new Changes.Topic(topic(needing("kafka", source)), events(changes));
        }
        if (kind.equals("files")) {
            return new Changes.Files(source.location(), events(changes));
        }
        for (String key : EVENT_KEYS) {
            if (changes.optional(key).isPresent()) {
                throw changes.required(key).mistake("applies only to changes from a topic or from files");
            }
        }
        return kind.equals("kudu")
                ? new Changes.Kudu(needing("kudu", source).text())
                : new Changes.Snapshots(source.location());
    }

    private Bootstrap bootstrap(Setting setting) {
        Section bootstrap = setting.section("files", "kudu");
        return bootstrap.oneOf("files", "kudu").equals("files")
                ? new Bootstrap.Files(bootstrap.required("files").location())
                : new Bootstrap.Kudu(needing("kudu", bootstrap.required("kudu")).text());
    }

    private Setting needing(String server, Setting user) {
        if (pipeline.optional(server).isEmpty()) {
            throw user.mistake("needs the section '" + server + "' at the top of the file");
        }
        return user;
    }

    private static String topic(Setting topic) {
        if (!topic.text().matches("[A-Za-z0-9._-]{1,249}")) {
            throw topic.mistake("a topic's name has only letters, digits and . _ -");
        }
        return topic.text();
    }

    private static EventSettings events(Section changes) {
        return new EventSettings(
                changes.optional("format")
                        .map(format -> format.choice(Format.class))
                        .orElse(Format.DEBEZIUM),
                changes.optional("source-table").map(Setting::text).orElse(null),
                changes.optional("decimals")
                        .map(form -> form.choice(Decimals.class))
                        .orElse(Decimals.DETECT),
                changes.optional("placeholder").map(Setting::text).orElse(EventSettings.DEFAULT_PLACEHOLDER));
    }

    private static Filter filter(Setting setting, Schema schema) {
        String where = setting.text();
        try {
            return Filter.parse(where, schema);
        } catch (UsageException e) {
            throw setting.mistake(String.valueOf(e.getMessage()));
        }
    }

    private static int version(Setting setting, Schema schema) {
        int column = SchemaSections.indexOf(setting.text(), setting, schema);
        if (UNORDERED.contains(schema.type(column).kind())) {
            throw setting.mistake("a column of type " + schema.type(column)
                    + " cannot be a version; use a string, whole number, decimal, date, time or timestamp");
        }
        return column;
    }

    private static ParquetSettings parquet(Setting setting) {
        Section parquet = setting.section("compact-every", "buckets");
        return new ParquetSettings(
                parquet.optional("compact-every").map(Setting::duration).orElse(ParquetSettings.DEFAULT.compactEvery()),
                parquet.optional("buckets")
                        .map(count -> count.count(MAX_BUCKETS))
                        .orElse(ParquetSettings.DEFAULT.buckets()));
    }
}
