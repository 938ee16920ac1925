package dev.lockstep.scan.files;

import dev.lockstep.format.Lines;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Hive's default text: no header, {@code \001} between fields, {@code \N} for NULL and no escapes. */
record HiveTextLayout(boolean gzip, List<Column> columns) implements Layout {
    private static final byte SEPARATOR = 1;

    static HiveTextLayout of(DataFile file, boolean gzip) throws IOException {
        try (TextStream text = new TextStream(file, gzip, 0)) {
            Lines lines = new Lines(text.content());
            byte[] line = lines.next();
            while (line != null && line.length == 0) {
                line = lines.next();
            }
            return new HiveTextLayout(
                    gzip,
                    IntStream.range(0, line == null ? 0 : findEnds(line, new int[0]))
                            .mapToObj(field -> new Column(Binding.anonymous(field), ColumnType.STRING))
                            .toList());
        }
    }

    /** Whether a field is Hive's and MySQL's spelling of NULL. */
    static boolean isNull(byte[] bytes, int offset, int length) {
        return length == 2 && bytes[offset] == '\\' && bytes[offset + 1] == 'N';
    }

    /** Notes where fields end, as far as there is room, and counts them all. */
    private static int findEnds(byte[] line, int[] ends) {
        int count = 0;
        int end = -1;
        while (end < line.length) {
            end++;
            while (end < line.length && line[end] != SEPARATOR) {
                end++;
            }
            if (count < ends.length) {
                ends[count] = end;
            }
            count++;
        }
        return count;
    }

    @Override
    public long boundary(DataFile file, long from) {
        return gzip ? file.size() : from;
    }

    @Override
    public Records open(FileSplit split) throws IOException {
        return new LineRecords(split, gzip) {
            private final int[] ends = new int[columns.size()];
            private int count;

            @Override
            boolean isEmpty(byte[] line) {
                return line.length == 0;
            }

            @Override
            void begin(byte[] line) {
                count = findEnds(line, ends);
            }

            @Override
            public void give(int column, ValueSink sink) {
                byte[] line = original();
                if (line.length > Lines.MAX_BYTES) {
                    throw new BadInputException("the line is longer than " + (Lines.MAX_BYTES >> 20) + " MiB");
                }
                if (count != ends.length) {
                    throw new BadInputException("the line has " + count + " fields and the first one has " + ends.length
                            + ". A value may hold a line break");
                }
                int field = split.fields()[column];
                int start = field == 0 ? 0 : ends[field - 1] + 1;
                if (isNull(line, start, ends[field] - start)) {
                    sink.value(null);
                } else {
                    sink.text(line, start, ends[field] - start);
                }
            }
        };
    }
}
