package dev.lockstep.cli;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.pipeline.Reindex;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "reindex",
        description = "Builds a new index from the table, with today's settings and mapping, and swaps it in."
                + " The job may be running.",
        footer = {"", "Example:", "  lockstep reindex pipeline.yaml --table court_bulletin"})
final class ReindexCommand extends PipelineCommand {

    @Mixin
    private TableOption choice;

    @Override
    public Integer call() throws Exception {
        Pipeline pipeline = loadPipeline();
        List<Table> tables = choice.of(pipeline).stream()
                .filter(table -> table.index() != null)
                .toList();
        if (tables.isEmpty()) {
            throw new UsageException("no chosen table has an index in the pipeline file");
        }
        for (Table table : tables) {
            print(requireNonNull(table.index()).name(), reindex(pipeline, table));
        }
        return Exit.DONE;
    }

    private Reindex.Result reindex(Pipeline pipeline, Table table) throws Exception {
        PrintWriter err = err();
        try (Progress building = new Progress(err, "Building the index of " + table.name());
                Progress checking = new Progress(err, "Verifying the new index")) {
            return Reindex.run(pipeline, table, PipelineVerification.checkpoints(pipeline, err), building, checking);
        }
    }

    private void print(String name, Reindex.Result result) {
        PrintWriter out = out();
        out.println(String.format(
                Locale.ROOT, "%s is now an alias of %s, with %,d rows.", name, result.index(), result.rows()));
        result.kept()
                .ifPresent(old -> out.println("The old index " + old + " gets no more changes; you can delete it."));
    }
}
