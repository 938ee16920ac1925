package dev.lockstep.cli;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Pipeline;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.Summary;
import dev.lockstep.verify.pipeline.Outcome;
import dev.lockstep.verify.report.HtmlReport;
import dev.lockstep.verify.report.JsonReport;
import dev.lockstep.verify.report.TextReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Compares two tables by key, or a pipeline's sources, tables and indexes."
                + " Exits with 0 when they are equal and 1 when not.",
        sortOptions = false,
        footer = {
            "",
            "A table is a file or folder, a Lockstep table's folder, kudu://master/table or",
            "https://host:9200/index.",
            "",
            "Examples:",
            "  lockstep verify old new --key live_id --partition date=2024-03-01",
            "  lockstep verify pipeline.yaml --repair"
        })
final class VerifyCommand extends Subcommand {

    @Parameters(index = "0", paramLabel = "LEFT|PIPELINE", description = "The first table, or a pipeline file.")
    private String left;

    @Parameters(index = "1", arity = "0..1", paramLabel = "RIGHT", description = "The second table.")
    private @Nullable String right;

    @Mixin
    private TableComparison tables;

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also writes the result as a web page.")
    private @Nullable Path report;

    @Mixin
    private TableOption chosen;

    @Option(names = "--repair", description = "Mends a pipeline's indexes from its tables.")
    private boolean repair;

    @Override
    public Integer call() throws Exception {
        boolean equal = right == null ? verifyPipeline() : verifyTables(right);
        return equal ? Exit.DONE : Exit.DIFFERENCES;
    }

    private boolean verifyTables(String second) throws Exception {
        if (repair || chosen.isGiven()) {
            throw new UsageException("--repair and --table are for a pipeline: lockstep verify PIPELINE");
        }
        Summary summary;
        try (Progress progress = new Progress(err(), "Comparing")) {
            summary = tables.run(left, second, progress);
        }
        print(summary, List.of(summary), out -> TextReport.print(summary, out));
        return summary.equal();
    }

    private boolean verifyPipeline() throws Exception {
        for (OptionSpec option : requireNonNull(
                        commandLine().getCommandSpec().mixins().get("tables"))
                .options()) {
            if (commandLine().getParseResult().hasMatchedOption(option.longestName())) {
                throw new UsageException(option.longestName() + " is for two tables: lockstep verify LEFT RIGHT");
            }
        }
        Pipeline pipeline = PipelineCommand.load(Path.of(left));
        PipelineVerification.Result result = new PipelineVerification(pipeline, err()).run(chosen.of(pipeline), repair);
        print(
                result,
                result.comparisons().stream().map(Outcome::summary).toList(),
                out -> PipelineVerification.print(result, out));
        return result.equal();
    }

    private void print(Object result, List<Summary> summaries, Consumer<PrintWriter> asText) throws IOException {
        PrintWriter out = out();
        if (json) {
            JsonReport.print(result, out);
        } else {
            asText.accept(out);
        }
        if (report != null) {
            HtmlReport.write(summaries, report);
        }
    }
}
