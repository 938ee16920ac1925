package dev.lockstep.source.events;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.lockstep.format.Event;
import dev.lockstep.format.EventLine;
import dev.lockstep.format.Lines;
import dev.lockstep.source.events.FolderProgress.Mark;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** Reads one event file on from a mark, as far as it has been written. */
final class EventFile implements Closeable {
    /** A last line without a line break is taken when the file has rested this long and the line is whole. */
    private static final Duration REST = Duration.ofSeconds(1);

    /** After this long nobody is going to finish a half-written line, and it becomes a dead letter. */
    private static final Duration ABANDONED = Duration.ofMinutes(10);

    private static final Hasher64 HASHER = Hashing.xxh3_64();

    private final FileStatus file;
    private final String place;
    private final long from;
    private final Lines lines;
    private Mark mark;
    private Tail tail = Tail.NONE;

    /** What is left unread at the file's end. */
    enum Tail {
        NONE,
        /** Something is being written this moment, and later files should wait for it. */
        FRESH,
        HALF_WRITTEN
    }

    private EventFile(FileStatus file, String name, Mark mark) throws IOException {
        this.file = file;
        this.place = name + ":";
        this.from = mark.start();
        this.mark = mark;
        FSDataInputStream stream = file.getPath().getFileSystem().open(file.getPath());
        stream.seek(from);
        this.lines = new Lines(stream);
    }

    /** Opens after the mark, or at the beginning if the marked line is no longer there. */
    static EventFile open(FileStatus file, String name, Mark mark) throws IOException {
        if (mark.number() > 0 && mark.start() < file.getLen()) {
            EventFile resumed = new EventFile(file, name, mark);
            byte[] line = resumed.lines.next();
            if (line != null && HASHER.hashBytesToLong(line) == mark.hash()) {
                return resumed;
            }
            resumed.close();
        }
        return new EventFile(file, name, Mark.BEGINNING);
    }

    /** The next event, or null when there is none for now. */
    @Nullable
    Event next() throws IOException {
        long start = from + lines.offset();
        // What was appended after the listing waits for the next one, so that a busy file cannot hold the reader.
        byte[] line = start < file.getLen() ? lines.next() : null;
        if (line == null) {
            return null;
        }
        EventLine parts = EventLine.of(line);
        if (!lines.terminated() && !isReady(parts, line)) {
            return null;
        }
        mark = new Mark(start, mark.number() + 1, HASHER.hashBytesToLong(line));
        return new Event(parts.key(), parts.value(), place, mark.number(), 0, System.currentTimeMillis());
    }

    Mark mark() {
        return mark;
    }

    Tail tail() {
        return tail;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private boolean isReady(EventLine parts, byte[] line) throws IOException {
        long modified =
                file.getPath().getFileSystem().getFileStatus(file.getPath()).getModificationTime();
        Duration rested = Duration.ofMillis(Math.abs(System.currentTimeMillis() - modified));
        if (rested.compareTo(REST) < 0) {
            tail = Tail.FRESH;
        } else if (!parts.isWhole() && !Lines.isBlank(line) && rested.compareTo(ABANDONED) < 0) {
            tail = Tail.HALF_WRITTEN;
        }
        return tail == Tail.NONE;
    }
}
