package dev.lockstep.faults;

import dev.lockstep.testing.Events;
import java.io.IOException;
import java.nio.file.Files;

/** Writes a run's pipeline file. What an episode tunes lasts until {@link #reset}. */
final class Settings {
    static final String PASSWORD = "not-for-messages";
    static final String LENIENT = "{'properties':{'v':{'type':'integer','ignore_malformed':true}}}";

    private static final String STRICT = "{'properties':{'v':{'type':'integer'}}}";

    private static final String FILE = """
            name: faults
            work-dir: work
            parallelism: %d
            %s
            elasticsearch: {url: '%s', username: lockstep, password: %s}
            %s
            tables:
              t:
                key: [id]
                columns: {id: string, v: string}
                filter: %s
                changes: %s
                %s
                parquet: {compact-every: %s, buckets: 4}
                index: {name: %s, on-delete: %s, definition: index.json}
            """;

    /** Small and quick, since a run has a few hundred events. */
    private static final String QUICK = """
            checkpoint-every: 400ms
            flink:
              restart-strategy.exponential-delay.initial-backoff: 200ms
              taskmanager.memory.network.min: 16m
              taskmanager.memory.network.max: 16m
              taskmanager.memory.managed.size: 64m
            """;

    private final Run run;

    Settings(Run run) throws IOException {
        this.run = run;
        define(STRICT);
    }

    void reset() throws IOException {
        write("1h", QUICK);
    }

    void compactOften() throws IOException {
        write("500ms", QUICK);
    }

    /** An outage then outlasts the checkpoint time-out, and the job fails over during it. */
    void impatientCheckpoints() throws IOException {
        write("1h", QUICK + """
                execution.checkpointing.timeout: 3s
                execution.checkpointing.tolerable-failed-checkpoints: 0
                restart-strategy.exponential-delay.attempts-before-reset-backoff: 100
                """.indent(2));
    }

    /** The defaults, but for more compactions. */
    void realistic() throws IOException {
        write("1m", "");
    }

    void acceptWords() throws IOException {
        define(LENIENT);
    }

    private void define(String mapping) throws IOException {
        Files.writeString(
                run.project.folder().resolve("index.json"),
                Events.json("{'settings':{'number_of_replicas':0,'translog.durability':'async'},'mappings':" + mapping
                        + "}"));
    }

    private void write(String compactEvery, String tuning) throws IOException {
        Files.writeString(
                run.project.file(),
                FILE.formatted(
                        run.plan.parallelism(),
                        tuning,
                        run.gate.url(),
                        PASSWORD,
                        run.feed.servers(),
                        History.FILTER,
                        run.feed.changes(),
                        run.feed instanceof EventFeed ? "bootstrap: {files: copy}" : "",
                        compactEvery,
                        run.index,
                        run.plan.flags() ? "flag" : "remove"));
    }
}
