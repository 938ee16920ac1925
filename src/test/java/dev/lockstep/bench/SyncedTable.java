package dev.lockstep.bench;

import dev.lockstep.bench.Options.Side;
import dev.lockstep.demo.Topic;
import dev.lockstep.demo.events.EventWriter;
import dev.lockstep.demo.events.Spelling;
import dev.lockstep.demo.events.Step;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.testing.Duck;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pipeline that has caught up with a load, for timing the commands that start from one. */
final class SyncedTable implements AutoCloseable {
    private final Lab lab;
    private final Workload workload;
    private final String topic = Servers.uniqueName("synced");
    private final Trial trial;

    SyncedTable(Lab lab, Workload workload) throws IOException, InterruptedException {
        this.lab = lab;
        this.workload = workload;
        trial = new Trial(lab, new Input(lab, workload));
        Topic.fill(lab.kafka(), topic, Lab.WIDTH, workload, Spelling.DEBEZIUM);
        trial.lockstep("run", trial.pipelineFileReading(topic), "--until-caught-up");
    }

    Job.Usage command(String name) throws IOException, InterruptedException {
        return trial.lockstep(name, trial.pipelineFile());
    }

    /** Changes a row and changes it back, so that the table is published anew with the same content. */
    Job.Usage publish() throws IOException, InterruptedException {
        int key = 0;
        while (!workload.table().passesFilter(workload.row(key, 0))) {
            key++;
        }
        EventWriter writer = new EventWriter(workload, Spelling.DEBEZIUM);
        try (Topic events = new Topic(lab.kafka(), topic)) {
            for (int revision = 0; revision < 2; revision++) {
                Step step = new Step(workload.events() + revision, Step.Operation.UPDATE, key, revision, 1 - revision);
                writer.write(step, (recordKey, value) -> events.send(step.partition(Lab.WIDTH), recordKey, value));
            }
        }
        Job.Usage usage = trial.lockstep("run", trial.pipelineFile(), "--until-caught-up");
        trial.checkRows(Duck.parquet(trial.parquet()));
        return usage;
    }

    Job.Usage export(String format) throws IOException, InterruptedException {
        Path target = trial.folder().resolve(format);
        Job.Usage usage = trial.lockstep("export", trial.pipelineFile(), "--to", target, "--format", format);
        Path files = target.resolve(workload.table().tableName());
        trial.checkRows(
                format.equals("parquet")
                        ? Duck.parquet(files)
                        : RowFiles.jsonLines(workload.table(), files.resolve("*.jsonl")));
        return usage;
    }

    Job.Usage reindex() throws IOException, InterruptedException {
        Path definition = Files.writeString(
                trial.folder().resolve("index.json"), trial.index().definition());
        trial.settings().withObject("index").put("definition", definition.toString());
        Job.Usage usage = command("reindex");
        trial.check(Side.LOCKSTEP);
        return usage;
    }

    @Override
    public void close() throws IOException {
        trial.close();
        Input.deleteTopic(lab, topic);
    }
}
