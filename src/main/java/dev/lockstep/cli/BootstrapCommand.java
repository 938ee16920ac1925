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
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "bootstrap",
        description =
                "Loads tables from whole copies in a batch job, which run continues from. Over a filled table it writes only what differs.",
        footer = {"", "Example:", "  lockstep bootstrap pipeline.yaml && lockstep run pipeline.yaml"})
final class BootstrapCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private PipelineArgument argument;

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
        Pipeline pipeline = argument.load();
        if (empty && !chosen.isGiven()) {
            throw new UsageException("--empty deletes rows, so name the table with --table");
        }
        List<Table> tables = chosen.isGiven() ? chosen.of(pipeline) : BootstrapJob.tablesWithACopy(pipeline);
        if (tables.isEmpty()) {
            throw new UsageException(
                    "no table has anything to load: add bootstrap: {files: DIR} or bootstrap: {kudu: TABLE}");
        }
        PrintWriter err = spec.commandLine().getErr();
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
            spec.commandLine()
                    .getOut()
                    .printf(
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
