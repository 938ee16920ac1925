package dev.lockstep.lake;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Column;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.flink.core.fs.Path;

/** The statements that make a plain snapshot a table of Hive and Impala. */
public final class HiveDdl {
    private HiveDdl() {}

    public static String of(Pipeline pipeline, Table table) throws IOException {
        SnapshotVersions versions = SnapshotVersions.at(pipeline.workDir().parquet(table.name()));
        String name = identifier(table.name());
        String columns = table.schema().columns().stream().map(HiveDdl::column).collect(Collectors.joining(",\n"));
        String create = "-- Hive and Impala\nCREATE EXTERNAL TABLE " + name + " (\n" + columns
                + "\n)\nSTORED AS PARQUET\nLOCATION ";
        String refresh = "-- Impala, after each publish\nREFRESH " + name + ";\n";
        if (!(versions instanceof SnapshotVersions.Named)) {
            return create + location(versions.target()) + ";\n" + refresh;
        }
        SnapshotVersions.Current current = versions.current()
                .orElseThrow(
                        () -> new UsageException("table " + table.name() + " has no snapshot yet, and so no location"));
        String location = location(new Path(versions.folder(), current.name()));
        return create + location
                + ";\n-- Both, after each publish, with the folder that LATEST then names\nALTER TABLE " + name
                + " SET LOCATION " + location + ";\n" + refresh;
    }

    private static String column(Column column) {
        String type = switch (column.type().kind()) {
            case TIME -> "BIGINT COMMENT 'microseconds since midnight'";
            case TIMESTAMP -> "TIMESTAMP";
            case TIMESTAMPTZ -> "TIMESTAMP COMMENT 'UTC'";
            case BYTES -> "BINARY";
            default -> column.type().toString().toUpperCase(Locale.ROOT);
        };
        return "  " + identifier(column.name()) + " " + type;
    }

    private static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Their shells split at a semicolon and expand variables even inside quotes, so these get octal escapes. */
    private static String location(Path folder) {
        String text = folder.toUri().getScheme() == null ? "file:" + folder : folder.toString();
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace(";", "\\073")
                        .replace("$", "\\044") + "'";
    }
}
