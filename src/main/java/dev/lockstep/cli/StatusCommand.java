package dev.lockstep.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.config.Pipeline;
import dev.lockstep.job.status.PipelineStatus;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description =
                "Shows the pipeline's job, here or on a cluster: its state, last checkpoint and savepoint, and each table's metrics.",
        footer = {"", "Example:", "  lockstep status pipeline.yaml --rest http://localhost:8081"})
final class StatusCommand extends PipelineCommand {

    @Option(
            names = "--rest",
            paramLabel = "URL",
            description = "Flink's REST address, if the job's own cannot be reached from here.")
    private @Nullable String rest;

    @Option(names = "--json", description = "Print it as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rest != null && !rest.matches("https?://[\\w.:\\[\\]/-]+")) {
            throw new UsageException("--rest needs an address such as http://localhost:8081");
        }
        Pipeline pipeline = loadPipeline();
        PipelineStatus status = PipelineStatus.of(pipeline, rest);
        if (json) {
            out().println(new ObjectMapper().writeValueAsString(status));
        } else {
            print(status);
        }
        if (status.problem() != null) {
            throw new StopException(status.problem() + ". Name its address with --rest");
        }
        return Exit.DONE;
    }

    private void print(PipelineStatus status) {
        line("state", status.state().toLowerCase(Locale.ROOT).replace('_', ' '));
        line("job", status.jobId());
        line("Flink", status.restAddress());
        line("last checkpoint", status.checkpointTime());
        line("", status.checkpoint());
        line("last savepoint", status.savepoint());
        line("resumes from", status.resumesFrom());
        status.tables().forEach((name, table) -> {
            out().printf("%n%s%n", name);
            line("  plain snapshot", Objects.requireNonNullElse(table.published(), "none yet"));
            line("  stored dead letters", String.valueOf(table.storedDeadLetters()));
            table.metrics().forEach((metric, value) -> line("  " + metric, String.format(Locale.ROOT, "%,d", value)));
        });
    }

    private void line(String label, @Nullable String value) {
        if (value != null) {
            out().printf("%-22s %s%n", label, value);
        }
    }
}
