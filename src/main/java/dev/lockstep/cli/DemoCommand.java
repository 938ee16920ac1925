package dev.lockstep.cli;

import dev.lockstep.demo.Demo;
import dev.lockstep.demo.DemoServers;
import dev.lockstep.model.StopException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description =
                "Starts Kafka and Elasticsearch, syncs both example tables, verifies, shows the result and stops.",
        footer = {"", "Example:", "  lockstep demo"})
final class DemoCommand extends Subcommand {

    @Override
    public Integer call() throws Exception {
        PrintWriter out = out();
        PrintWriter err = err();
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
        err().printf("%n$ lockstep %s%n", String.join(" ", arguments));
        return Lockstep.execute(out(), err(), arguments);
    }
}
