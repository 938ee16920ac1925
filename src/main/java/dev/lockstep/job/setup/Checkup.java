package dev.lockstep.job.setup;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Bootstrap;
import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.IndexFit;
import dev.lockstep.index.Target;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.ledger.TableRecord;
import dev.lockstep.job.sync.Fitness;
import dev.lockstep.job.sync.Preparation;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.files.DataFile;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.source.snapshots.DayFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Tries all that a pipeline needs, and writes nothing anywhere. */
public final class Checkup {
    private final Pipeline pipeline;
    private final Ledger ledger;
    private final CheckReport findings;

    private Checkup(Pipeline pipeline, CheckReport findings) {
        this.pipeline = pipeline;
        this.ledger = new Ledger(pipeline.workDir());
        this.findings = findings;
    }

    /** Gives the number of failures. */
    public static int run(Pipeline pipeline, PrintWriter out) throws InterruptedException {
        CheckReport findings = new CheckReport(out);
        Checkup checkup = new Checkup(pipeline, findings);
        findings.heading("Pipeline " + pipeline.name());
        findings.attempt("work-dir", checkup::workDir);
        for (Table table : pipeline.tables()) {
            findings.heading("Table " + table.name());
            findings.attempt("state", () -> checkup.state(table));
            findings.attempt("changes", () -> checkup.changes(table));
            findings.attempt("bootstrap", () -> checkup.bootstrap(table));
            findings.attempt("index", () -> checkup.index(table));
        }
        return findings.failures();
    }

    private void workDir() throws IOException {
        org.apache.flink.core.fs.Path root = pipeline.workDir().root();
        boolean exists = root.getFileSystem().exists(root);
        if (root.getFileSystem().isDistributedFS()) {
            findings.passed("work-dir: " + root + " can be reached. Only a write would show the right to write");
            return;
        }
        Path nearest = Path.of(root.getPath());
        while (!Files.exists(nearest) && nearest.getParent() != null) {
            nearest = nearest.getParent();
        }
        if (Files.isDirectory(nearest) && Files.isWritable(nearest)) {
            findings.passed("work-dir: " + DataFile.shown(root) + (exists ? " is writable" : " can be created"));
        } else {
            findings.failed("work-dir: " + nearest + " is no folder that this user may write to. Choose another");
        }
    }

    private void state(Table table) throws IOException {
        ResumePoint resume = ResumePoint.find(ledger, null);
        Fitness.require(pipeline, table, resume);
        findings.passed(resume.holds(table) ? "state: fits, at " + resume.location() : "state: none yet");
    }

    private void changes(Table table) throws IOException, InterruptedException {
        Optional<TableRecord> stored = ledger.table(table.name());
        Preparation.checkSource(pipeline, table, stored);
        Preview preview = new Preview(pipeline, table, findings);
        if (table.changes() instanceof Changes.Topic topic) {
            Samples samples = Samples.ofTopic(requireNonNull(pipeline.kafka()), topic.name());
            preview.events("topic " + topic.name(), topic.events(), samples);
            if (samples.beginningIsGone() && stored.isEmpty() && table.bootstrap() == null) {
                findings.warning("Kafka has deleted the topic's first records. Unless it is compacted, rows that have"
                        + " not changed since will be missing. Add bootstrap:, or take a new snapshot upstream");
            }
        } else if (table.changes() instanceof Changes.Files files) {
            preview.events("event files", files.events(), Samples.ofFiles(files.folder()));
        } else if (table.changes() instanceof Changes.Snapshots snapshots) {
            Optional<DayFolder> newest = DayFolder.newest(snapshots.folder());
            if (newest.isEmpty()) {
                findings.warning("snapshots: no dt= folder holds _SUCCESS yet, so nothing will be read");
            } else {
                preview.rows("snapshot of " + newest.get().day(), newest.get().scan());
            }
        } else {
            preview.rows("Kudu table", kudu(((Changes.Kudu) table.changes()).table()));
        }
    }

    private void bootstrap(Table table) throws IOException {
        Preview preview = new Preview(pipeline, table, findings);
        if (table.bootstrap() instanceof Bootstrap.Files files) {
            preview.rows("bootstrap files", new FileScan(files.location()));
        } else if (table.bootstrap() instanceof Bootstrap.Kudu kudu) {
            preview.rows("bootstrap from Kudu", kudu(kudu.table()));
        }
    }

    private void index(Table table) throws IOException {
        if (table.index() == null) {
            return;
        }
        IndexFit check = IndexFit.of(Target.of(pipeline, table));
        String subject = "index " + table.index().name() + ": ";
        List<String> rights = check.missingRights();
        if (rights.isEmpty()) {
            findings.passed(subject + (check.exists() ? "exists" : "will be created"));
        } else {
            findings.failed(subject + "the user lacks the privileges " + rights + ". Grant them on "
                    + table.index().name() + "*");
        }
        check.conflicts().forEach(conflict -> findings.failed(subject + conflict));
        check.losses().forEach(loss -> findings.warning(subject + loss));
    }

    private Scan kudu(String table) {
        return new KuduScan(requireNonNull(pipeline.kudu()), table);
    }
}
