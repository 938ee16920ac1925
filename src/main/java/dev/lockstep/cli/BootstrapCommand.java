package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.job.bootstrap.BootstrapJob;
import dev.lockstep.model.Metric;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bootstrap",
        description =
                "Loads tables from whole copies in a batch job, which run continues from. Over a filled table it writes only what differs.",
        footer = {"", "Example:", "  lockstep bootstrap pipeline.yaml && lockstep run pipeline.yaml"})
final class BootstrapCommand extends PipelineCommand {

    @Mixin
    private TableOption chosen;

    @Option(
            names = "--empty",
            description = "Delete the named tables' rows, so that run reads their changes again from the start.")
    private boolean empty;

    @Option(
            names = "--from",
            paramLabel = "SAVEPOINT",
            description = "Take the other tables' state from this savepoint.")
    private @Nullable String from;

    @Override
    public Integer call() throws Exception {
        Pipeline pipeline = loadPipeline();
        if (empty && !chosen.isGiven()) {
            throw new UsageException("--empty deletes rows, so name the table with --table");
        }
        List<Table> tables = chosen.isGiven() ? chosen.of(pipeline) : BootstrapJob.tablesWithACopy(pipeline);
        if (tables.isEmpty()) {
            throw new UsageException(
                    "no table has anything to load: add bootstrap: {files: DIR} or bootstrap: {kudu: TABLE}");
        }
        PrintWriter err = err();
        BootstrapJob.Result result;
        try (Progress progress = new Progress(err, "Loading")) {
            result = new BootstrapJob(pipeline, tables, empty).run(from, new Mending(err), progress);
        }
        err.println("Saved the state at " + result.savepoint());
        return print(pipeline, tables, result);
    }

    private int print(Pipeline pipeline, List<Table> tables, BootstrapJob.Result result) throws IOException {
        int exit = Exit.DONE;
        for (Table table : tables) {
            long letters = DeadLetters.count(pipeline.workDir().deadLetters(table.name()));
            exit = letters > 0 ? Exit.DEAD_LETTERS : exit;
            out().printf(
                            Locale.ROOT,
                            "%s: %,d upserts, %,d deletes, %,d unchanged, %,d dead letters%n",
                            table.name(),
                            result.numbers().sum(table.name(), Metric.UPSERTS),
                            result.numbers().sum(table.name(), Metric.DELETES),
                            result.numbers().sum(table.name(), Metric.UNCHANGED),
                            letters);
        }
        return exit;
    }
}
