package dev.lockstep.deadletter;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Table;
import dev.lockstep.config.WorkDir;
import dev.lockstep.format.Event;
import dev.lockstep.format.EventDecoder;
import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.function.ThrowingConsumer;

/** Where {@code dead-letters replay} leaves the events that the running job is to try again. */
public final class ReplayInbox {
    private final Path folder;
    private final Table table;
    private final Set<Path> taken = new HashSet<>();

    public ReplayInbox(WorkDir workDir, Table table) {
        this.folder = new Path(workDir.deadLetters(table.name()), "inbox");
        this.table = table;
    }

    public Path folder() {
        return folder;
    }

    /** Gives the changes of the files that this reader has not seen. */
    public void forEachNew(ThrowingConsumer<Change, IOException> action) throws IOException {
        List<Path> files = DeadLetters.files(folder);
        taken.retainAll(files);
        for (Path file : files) {
            if (taken.add(file)) {
                DeadLetters.read(file, letter -> {
                    for (Change change : decode(letter)) {
                        action.accept(change);
                    }
                });
            }
        }
    }

    /** What the letter's event comes to under today's pipeline file. */
    public List<Change> decode(DeadLetter letter) {
        List<Change> changes = new ArrayList<>();
        if (letter.kind() == DeadLetter.Kind.EVENT && table.changes() instanceof Changes.OfEvents source) {
            new EventDecoder(table, source.events()).decode(Event.of(letter), changes::add);
        } else {
            changes.add(new Change.Rejected(letter));
        }
        return changes;
    }
}
