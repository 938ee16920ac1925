package dev.lockstep.config;

import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.Nearest;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Reads and checks a pipeline file. A mistake is a {@link dev.lockstep.model.UsageException} that says where it is. */
public final class PipelineFile {
    private static final Duration DEFAULT_CHECKPOINT_EVERY = Duration.ofSeconds(10);

    private PipelineFile() {}

    public static Pipeline load(Path file, Map<String, String> environment, KuduSchemas kuduSchemas) {
        Section root = new YamlFile(file, environment)
                .root()
                .section(
                        "name",
                        "work-dir",
                        "time-zone",
                        "parallelism",
                        "checkpoint-every",
                        "flink",
                        "kafka",
                        "elasticsearch",
                        "kudu",
                        "tables");
        return new Pipeline(
                safeName(root.required("name").text(), root.required("name")),
                new WorkDir(new org.apache.flink.core.fs.Path(
                        root.required("work-dir").location())),
                root.optional("time-zone").map(PipelineFile::zone).orElse(ZoneOffset.UTC),
                root.optional("parallelism")
                        .map(count -> count.count(KeyGroups.KEYS.size()))
                        .orElse(null),
                root.optional("checkpoint-every").map(Setting::duration).orElse(DEFAULT_CHECKPOINT_EVERY),
                root.optional("flink").map(PipelineFile::options).orElse(Map.of()),
                root.optional("kafka").map(ServerSections::kafka).orElse(null),
                root.optional("elasticsearch")
                        .map(ServerSections::elasticsearch)
                        .orElse(null),
                root.optional("kudu").map(ServerSections::kudu).orElse(null),
                tables(root.required("tables"), new TableSection(root, kuduSchemas)));
    }

    private static List<Table> tables(Setting setting, TableSection reader) {
        List<Table> tables = new ArrayList<>();
        setting.section().entries().forEach((name, entry) -> {
            Table table = reader.read(safeName(name, entry), entry);
            tables.forEach(other -> requireApart(table, other, entry));
            tables.add(table);
        });
        if (tables.isEmpty()) {
            throw setting.mistake("needs at least one table");
        }
        return List.copyOf(tables);
    }

    private static void requireApart(Table table, Table other, Setting where) {
        if (table.name().equalsIgnoreCase(other.name())) {
            throw where.mistake("differs from the table '" + other.name() + "' only in letter case");
        }
        if (table.index() != null
                && other.index() != null
                && table.index().name().equals(other.index().name())) {
            throw where.mistake("the table '" + other.name() + "' already writes to the index '"
                    + table.index().name() + "', and each would overwrite the other's documents");
        }
    }

    /** Names become folders, metric names and parts of ids. */
    private static String safeName(String name, Setting where) {
        if (!name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,79}")) {
            throw where.mistake("a name has up to 80 letters, digits and _ - . and does not start with - or .");
        }
        return name;
    }

    private static ZoneId zone(Setting setting) {
        try {
            return ZoneId.of(setting.text());
        } catch (DateTimeException e) {
            throw setting.mistake("'" + setting.text() + "' is no time zone"
                    + Nearest.hint(setting.text(), new TreeSet<>(ZoneId.getAvailableZoneIds())));
        }
    }

    private static Map<String, String> options(Setting flink) {
        Map<String, String> options = new LinkedHashMap<>();
        flink.section().entries().forEach((name, value) -> options.put(name, value.textOrEmpty()));
        return options;
    }
}
