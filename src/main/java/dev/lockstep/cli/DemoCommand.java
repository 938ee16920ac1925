package dev.lockstep.cli;

import dev.lockstep.demo.Demo;
import dev.lockstep.demo.DemoServers;
import dev.lockstep.model.StopException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description =
                "Starts Kafka and Elasticsearch, syncs both example tables, verifies, shows the result and stops.",
        footer = {"", "Example:", "  lockstep demo"})
final class DemoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        err.println("Starting Kafka and Elasticsearch on 127.0.0.1. The first time, Maven fetches them.");
        try (DemoServers servers = DemoServers.start()) {
            Demo demo = new Demo(
                    servers.kafka().bootstrapServers(), servers.elasticsearch().url(), out, err);
            Path folder = Files.createTempDirectory("lockstep-demo-");
            String pipeline = demo.prepare(folder).toString();
            int exit = lockstep("run", pipeline, "--until-caught-up");
            if (exit != Exit.DONE) {
                return exit;
            }
            if (!Demo.isPublished(folder)) {
                throw new StopException("the demo was stopped before its end");
            }
            exit = lockstep("verify", pipeline);
            demo.show(folder);
            err.println("Stopping the servers. The pipeline file and the Parquet files stay in " + folder);
            return exit;
        }
    }

    private int lockstep(String... arguments) {
        spec.commandLine().getErr().printf("%n$ lockstep %s%n", String.join(" ", arguments));
        return Lockstep.execute(spec.commandLine().getOut(), spec.commandLine().getErr(), arguments);
    }
}
