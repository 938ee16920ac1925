package dev.lockstep.cli;

import dev.lockstep.job.setup.Checkup;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(
        name = "check",
        description =
                "Tests a pipeline without writing: servers, rights, saved state, mapping and a sample of the input.",
        footer = {"", "Example:", "  lockstep check pipeline.yaml"})
final class CheckCommand extends PipelineCommand {

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter out = out();
        int failures = Checkup.run(loadPipeline(), out);
        out.println(failures == 0 ? "Ready to run." : "Failed checks: " + failures);
        return failures == 0 ? Exit.DONE : Exit.FAILED;
    }
}
