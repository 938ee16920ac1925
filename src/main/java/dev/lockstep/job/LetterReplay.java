package dev.lockstep.job;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.deadletter.ReplayInbox;
import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.RowKey;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.core.fs.Path;

/**
 * One table's part in {@code dead-letters replay}. The letters stay listed until {@link #finish}, so an interrupted
 * replay loses nothing and can be repeated.
 */
public final class LetterReplay {
    private final Table table;
    private final Path folder;
    private final ReplayInbox inbox;
    private final List<Path> files;
    private final Set<RowKey> documents = new LinkedHashSet<>();
    private long events;

    /** Sorts the letters: events that can be read now go to the job's inbox, and what still cannot is listed anew. */
    public LetterReplay(Pipeline pipeline, Table table) throws IOException {
        this.table = table;
        this.folder = pipeline.workDir().deadLetters(table.name());
        this.inbox = new ReplayInbox(pipeline.workDir(), table);
        this.files = DeadLetters.files(folder);
        try (DeadLetterWriter readable = new DeadLetterWriter(inbox.folder());
                DeadLetterWriter remaining = new DeadLetterWriter(folder)) {
            DeadLetters.forEach(files, letter -> sort(letter, readable, remaining));
        }
    }

    public Table table() {
        return table;
    }

    /** How many events wait in the inbox. */
    public long events() {
        return events;
    }

    /** The keys whose documents the index refused. */
    public Set<RowKey> documents() {
        return documents;
    }

    /** To be called once the events are in a checkpoint and the documents written. Gives how many letters remain. */
    public long finish() throws IOException {
        folder.getFileSystem().delete(inbox.folder(), true);
        DeadLetters.settle(files);
        return DeadLetters.count(folder);
    }

    private void sort(DeadLetter letter, DeadLetterWriter readable, DeadLetterWriter remaining) throws IOException {
        if (letter.kind() == DeadLetter.Kind.DOCUMENT && letter.key() != null && table.index() != null) {
            documents.add(new RowKey(letter.key()));
            return;
        }
        List<Change> changes = inbox.decode(letter);
        if (changes.stream().anyMatch(Change.OfRow.class::isInstance)) {
            events++;
            readable.add(letter);
        }
        for (Change change : changes) {
            // Out of its turn, a truncate would delete newer rows.
            if (change instanceof Change.Rejected || change instanceof Change.Truncate) {
                remaining.add(change instanceof Change.Rejected rejected ? rejected.letter() : letter);
                return;
            }
        }
    }
}
