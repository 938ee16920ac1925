package dev.lockstep.scan.files;

import dev.lockstep.format.Lines;
import java.io.IOException;

/** The lines that begin in a split, without the empty ones. */
abstract class LineRecords implements Records {
    private final FileSplit split;
    private final TextStream text;
    private final Lines lines;
    private final long base;
    private byte[] line = {};
    private long lineStart;
    private long lineNumber;

    LineRecords(FileSplit split, boolean gzip) throws IOException {
        this.split = split;
        this.base = Math.max(0, split.start() - 1);
        this.text = new TextStream(split.file(), gzip, base);
        this.lines = new Lines(text.content());
    }

    /** Whether the line holds no record. */
    abstract boolean isEmpty(byte[] line);

    /** Called for each record before anything is asked of it. */
    abstract void begin(byte[] line);

    @Override
    public final boolean advance() throws IOException {
        if (split.start() > 0 && lines.offset() == 0) {
            // The rest of a line that began in the split before, or only its line break.
            lines.next();
        }
        do {
            lineStart = base + lines.offset();
            lineNumber++;
            boolean inNextSplit =
                    lineStart >= split.end() && split.end() < split.file().size();
            byte[] next = inNextSplit ? null : lines.next();
            if (next == null) {
                return false;
            }
            line = next;
        } while (isEmpty(line));
        begin(line);
        return true;
    }

    @Override
    public final String place() {
        return split.start() == 0 ? "line " + lineNumber : "line at byte " + lineStart;
    }

    @Override
    public final byte[] original() {
        return line;
    }

    @Override
    public final double fractionRead() {
        return text.fractionOf(split);
    }

    @Override
    public final void close() throws IOException {
        text.close();
    }
}
