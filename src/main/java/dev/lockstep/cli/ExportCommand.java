package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.lake.Export;
import dev.lockstep.lake.HiveDdl;
import dev.lockstep.lake.RowFile;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Writes the tables' current rows to files, or prints the DDL for their plain snapshots.",
        footer = {
            "",
            "Examples:",
            "  lockstep export pipeline.yaml --to out --format jsonl",
            "  lockstep export pipeline.yaml --ddl"
        })
final class ExportCommand extends PipelineCommand {

    @Option(
            names = "--to",
            paramLabel = "DIR",
            description = "Writes to DIR/<table>/, replacing an earlier export there.")
    private @Nullable String to;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "parquet",
            description = "parquet (the default) or jsonl.")
    private RowFile.Format format;

    @Mixin
    private TableOption chosen;

    @Option(names = "--ddl", description = "Prints the Hive and Impala statements for the plain snapshots.")
    private boolean ddl;

    @Override
    public Integer call() throws IOException {
        if (ddl == (to != null)) {
            throw new UsageException("export needs either --to DIR or --ddl");
        }
        Pipeline pipeline = loadPipeline();
        List<Table> tables = chosen.of(pipeline);
        if (to == null) {
            for (Table table : tables) {
                out().println(HiveDdl.of(pipeline, table));
            }
            return Exit.DONE;
        }
        Path folder = Location.path(to);
        List<Export> exports = new ArrayList<>();
        for (Table table : tables) {
            exports.add(new Export(pipeline, table, folder));
        }
        for (Export export : exports) {
            long rows;
            try (Progress progress = new Progress(err(), "Exporting")) {
                rows = export.write(format, progress::update);
            }
            out().printf(Locale.ROOT, "%,d rows in %s%n", rows, export.target());
        }
        return Exit.DONE;
    }
}
