package dev.lockstep.cli;

import dev.lockstep.verify.Summary;
import dev.lockstep.verify.report.HtmlReport;
import dev.lockstep.verify.report.JsonReport;
import dev.lockstep.verify.report.TextReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Compares two tables by key. Exits with 0 when they are equal and 1 when not.",
        sortOptions = false,
        footer = {
            "",
            "A table is a file or folder, a Lockstep table's folder, kudu://master/table or",
            "https://host:9200/index.",
            "",
            "Example:",
            "  lockstep verify old new --key live_id --partition date=2024-03-01"
        })
final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "LEFT", description = "The first table.")
    private String left;

    @Parameters(index = "1", paramLabel = "RIGHT", description = "The second table.")
    private String right;

    @Mixin
    private TableComparison tables;

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also writes the result as a web page.")
    private @Nullable Path report;

    @Override
    public Integer call() throws Exception {
        Summary summary;
        try (Progress progress = new Progress(spec.commandLine().getErr(), "Comparing")) {
            summary = tables.run(left, right, progress);
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            JsonReport.print(summary, out);
        } else {
            TextReport.print(summary, out);
        }
        if (report != null) {
            HtmlReport.write(List.of(summary), report);
        }
        return summary.equal() ? Exit.DONE : Exit.DIFFERENCES;
    }
}
