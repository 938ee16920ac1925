package dev.lockstep.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.lockstep.demo.KafkaServer;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.flink.util.IOUtils;

/** One seed's project, source and index, and the moves that episodes are made of. */
final class Run implements AutoCloseable {
    static final String TABLE = "t";

    final Plan plan;
    final Random random;
    final History history;
    final Project project;
    final Feed feed;
    final Gate gate;
    final Disk disk;
    final Settings settings;
    final String index = Servers.uniqueName("faults");
    final Http elasticsearch = new Http(Servers.elasticsearch());

    Run(Plan plan, Path folder) throws IOException {
        this.plan = plan;
        this.random = Plan.random(plan.seed(), "episodes");
        this.history = new History(Plan.random(plan.seed(), "history"));
        this.project = new Project(folder);
        this.feed = feed(Plan.random(plan.seed(), "feed"));
        this.gate = new Gate(plan);
        this.disk = new Disk(folder.resolve("work"));
        this.settings = new Settings(this);
        settings.reset();
    }

    void churn() throws IOException {
        feed.deliver(history.burst());
    }

    /** Runs a command on the pipeline in this JVM. */
    Cli command(String name, String... options) {
        return Cli.run(arguments(name, options));
    }

    /** Runs a command that has to succeed. Malformed events may be new dead letters. */
    void complete(String name, String... options) {
        Cli result = command(name, options);
        if (result.exit() != Exit.DEAD_LETTERS) {
            result.expect(Exit.DONE);
        }
    }

    /** Brings every copy up to date, and stops cleanly. */
    void sync() throws IOException {
        feed.release();
        complete("run", "--until-caught-up");
    }

    /** Starts a job in this JVM, and waits until the index follows it. */
    Job start() throws Exception {
        Job job = new Job(this);
        try {
            job.awaitChurn();
            return job;
        } catch (Exception | AssertionError e) {
            job.close();
            throw e;
        }
    }

    /** Starts a command in a JVM that can be killed. */
    CliProcess spawn(String name, String... options) throws IOException, InterruptedException {
        return CliProcess.start(QuickJvm.options(), Map.of(), arguments(name, options));
    }

    /** Writes the current copy that {@code bootstrap} needs beside a source of events. */
    void writeCopy() throws IOException {
        feed.release();
        RowFiles.write(project.folder().resolve("copy"), history.rows());
    }

    Map<String, String> indexed() {
        boolean exists = elasticsearch.call("GET", "/" + index + "/_alias", "").status() == 200;
        return exists ? Project.index(index, "v") : Map.of();
    }

    Ledger ledger() {
        return new Ledger(project.pipeline().workDir());
    }

    /** A reindex leaves indexes whose names begin with ours. */
    @Override
    public void close() throws IOException {
        try (gate) {
            for (Map.Entry<String, JsonNode> found : elasticsearch
                    .get("/" + index + "*/_alias?expand_wildcards=all")
                    .properties()) {
                elasticsearch.delete("/" + found.getKey());
            }
        } finally {
            IOUtils.closeAllQuietly(feed::remove);
        }
    }

    private Object[] arguments(String name, String... options) {
        List<Object> arguments = new ArrayList<>(Splitter.on(' ').splitToList(name));
        arguments.add(project.file());
        arguments.addAll(List.of(options));
        return arguments.toArray();
    }

    private Feed feed(Random disorder) throws IOException {
        return switch (plan.source()) {
            case KAFKA ->
                new TopicFeed(plan.faults().contains(Fault.BROKER_RESTART) ? KafkaServer.start() : null, disorder);
            case FILES -> new FileFeed(project.folder(), disorder);
            case KUDU -> new KuduFeed();
            case SNAPSHOTS -> new DayFeed(project.folder(), history);
        };
    }
}
