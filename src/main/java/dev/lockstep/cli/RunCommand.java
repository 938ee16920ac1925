package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.job.Engine;
import dev.lockstep.job.sync.JobMetrics;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description =
                "Syncs the pipeline's tables, resuming from the newest state in its work-dir. Ctrl-C stops with a savepoint.",
        footer = {"", "Example:", "  lockstep run pipeline.yaml --until-caught-up"})
final class RunCommand extends PipelineCommand {

    @Option(
            names = "--until-caught-up",
            description = "Stop at the input's end as seen at the start, then compact and publish.")
    private boolean untilCaughtUp;

    @Option(names = "--from", paramLabel = "SAVEPOINT", description = "Start from this savepoint instead.")
    private @Nullable String from;

    @Option(names = "--json", description = "Print the run's counts as JSON.")
    private boolean json;

    @Override
    public Integer call() throws Exception {
        Pipeline pipeline = loadPipeline();
        if (!Engine.isEmbedded()) {
            return run(pipeline, () -> false);
        }
        try (StopRequest stop = new StopRequest()) {
            return run(pipeline, stop::isMade);
        }
    }

    private int run(Pipeline pipeline, BooleanSupplier stopWanted) throws Exception {
        PrintWriter err = err();
        RunSummary summary = new RunSummary(pipeline);
        Optional<JobMetrics> numbers = new SyncRun(pipeline, untilCaughtUp, err).run(from, stopWanted);
        return numbers.isEmpty() ? Exit.DONE : summary.print(numbers.get(), json, out(), err);
    }
}
