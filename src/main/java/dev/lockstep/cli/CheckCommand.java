package dev.lockstep.cli;

import dev.lockstep.job.setup.Checkup;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description =
                "Tests a pipeline without writing: servers, rights, saved state, mapping and a sample of the input.",
        footer = {"", "Example:", "  lockstep check pipeline.yaml"})
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private PipelineArgument argument;

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        int failures = Checkup.run(argument.load(), out);
        out.println(failures == 0 ? "Ready to run." : "Failed checks: " + failures);
        return failures == 0 ? Exit.DONE : Exit.FAILED;
    }
}
