package dev.lockstep.source.events;

import dev.lockstep.format.Event;
import dev.lockstep.model.Change;
import dev.lockstep.source.events.EventFile.Tail;
import dev.lockstep.source.events.FolderProgress.Mark;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.InputStatus;
import org.jspecify.annotations.Nullable;

/** Lists a folder again and again, and reads what is new in name order. Flink's own file source does neither. */
final class FolderReader implements SourceReader<Change, FolderProgress> {
    private static final long PAUSE_MILLIS = 250;

    private final Path folder;
    private final EventFeed feed;
    private final Map<String, Mark> marks = new HashMap<>();
    private final Map<String, Version> finished = new HashMap<>();
    private final NavigableMap<String, FileStatus> waiting = new TreeMap<>();
    private CompletableFuture<Void> pause = CompletableFuture.completedFuture(null);
    private @Nullable EventFile open;
    private boolean listed;
    private boolean caughtUp;

    private record Version(long length, long modified) {
        Version(FileStatus file) {
            this(file.getLen(), file.getModificationTime());
        }
    }

    FolderReader(Path folder, EventFeed feed) {
        this.folder = folder;
        this.feed = feed;
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Change> output) throws IOException {
        if (!pause.isDone()) {
            return InputStatus.NOTHING_AVAILABLE;
        }
        if (!listed) {
            list();
        }
        if (waiting.isEmpty()) {
            if (!caughtUp) {
                caughtUp = true;
                Change.caughtUp(0, 1, output::collect);
            }
            return rest();
        }
        return readFrom(waiting.firstKey(), waiting.firstEntry().getValue(), output);
    }

    private InputStatus readFrom(String name, FileStatus status, ReaderOutput<Change> output) throws IOException {
        if (open == null) {
            try {
                open = EventFile.open(status, name, marks.getOrDefault(name, Mark.BEGINNING));
            } catch (FileNotFoundException e) {
                if (folder.getFileSystem().exists(status.getPath())) {
                    throw e;
                }
                return rest();
            }
        }
        EventFile file = open;
        Event event = file.next();
        if (event != null) {
            feed.decode(event, output::collect);
            return InputStatus.MORE_AVAILABLE;
        }
        marks.put(name, file.mark());
        file.close();
        open = null;
        if (file.tail() == Tail.FRESH) {
            return rest();
        }
        if (file.tail() == Tail.NONE) {
            finished.put(name, new Version(status));
        } else if (!caughtUp) {
            output.collect(new Change.Notice(Change.Notice.Kind.HALF_WRITTEN_FILE, name));
        }
        waiting.remove(name);
        return InputStatus.MORE_AVAILABLE;
    }

    private InputStatus rest() {
        listed = false;
        pause = CompletableFuture.runAsync(
                () -> {}, CompletableFuture.delayedExecutor(PAUSE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run));
        return InputStatus.NOTHING_AVAILABLE;
    }

    private void list() throws IOException {
        waiting.clear();
        collect(folder, "");
        marks.keySet().retainAll(waiting.keySet());
        finished.keySet().retainAll(waiting.keySet());
        waiting.entrySet().removeIf(file -> new Version(file.getValue()).equals(finished.get(file.getKey())));
        listed = true;
    }

    private void collect(Path parent, String prefix) throws IOException {
        FileStatus[] entries = parent.getFileSystem().listStatus(parent);
        if (entries == null) {
            throw new FileNotFoundException("cannot list " + parent);
        }
        for (FileStatus entry : entries) {
            String name = entry.getPath().getName();
            if (name.startsWith(".") || name.startsWith("_") || name.endsWith(".tmp") || name.endsWith("._COPYING_")) {
                continue;
            }
            if (entry.isDir()) {
                collect(entry.getPath(), prefix + name + "/");
            } else {
                waiting.put(prefix + name, entry);
            }
        }
    }

    @Override
    public List<FolderProgress> snapshotState(long checkpointId) {
        if (open != null) {
            marks.put(waiting.firstKey(), open.mark());
        }
        return List.of(new FolderProgress(Map.copyOf(marks)));
    }

    @Override
    public void addSplits(List<FolderProgress> restored) {
        restored.forEach(progress -> marks.putAll(progress.files()));
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return pause;
    }

    @Override
    public void start() {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.close();
        }
    }
}
