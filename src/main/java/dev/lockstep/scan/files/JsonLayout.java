package dev.lockstep.scan.files;

import dev.lockstep.format.JsonRows;
import dev.lockstep.format.Lines;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Column;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object on each line. */
record JsonLayout(boolean gzip, List<Column> columns) implements Layout {
    private static final long SAMPLE_BYTES = 4 << 20;

    static JsonLayout of(DataFile file, boolean gzip) throws IOException {
        return new JsonLayout(gzip, sample(file, gzip, SAMPLE_BYTES));
    }

    private static List<Column> sample(DataFile file, boolean gzip, long bytes) throws IOException {
        try (TextStream text = new TextStream(file, gzip, 0)) {
            Lines lines = new Lines(text.content());
            JsonColumns columns = new JsonColumns();
            boolean blank = true;
            byte[] line = lines.next();
            for (; line != null && (blank || lines.offset() <= bytes); line = lines.next()) {
                blank &= Lines.isBlank(line);
                columns.add(line);
            }
            if (!blank && columns.seen().isEmpty()) {
                throw new BadInputException("no line is a JSON object. JSON Lines has a whole object on each line");
            }
            return line == null ? columns.seen() : columns.withRoom();
        }
    }

    @Override
    public List<Column> allColumns(DataFile file) throws IOException {
        return sample(file, gzip, Long.MAX_VALUE);
    }

    @Override
    public long boundary(DataFile file, long from) {
        return gzip ? file.size() : from;
    }

    /** Any line may have any field, and is searched by name. */
    @Override
    public void bind(DataFile file, int[] fields) {
        Arrays.setAll(fields, column -> fields[column] == Binding.ABSENT ? 0 : fields[column]);
    }

    @Override
    public Records open(FileSplit split) throws IOException {
        return new JsonRecords(split, gzip);
    }

    private static final class JsonRecords extends LineRecords {
        private final Schema wanted;
        private final JsonRows rows;
        private @Nullable Row row;

        JsonRecords(FileSplit split, boolean gzip) throws IOException {
            super(split, gzip);
            this.wanted = split.wanted();
            this.rows = new JsonRows(wanted);
        }

        @Override
        boolean isEmpty(byte[] line) {
            return Lines.isBlank(line);
        }

        @Override
        void begin(byte[] line) {
            row = null;
        }

        @Override
        public Row whole() {
            if (row == null) {
                row = rows.read(original());
            }
            return row;
        }

        @Override
        public void give(int column, ValueSink sink) {
            Row read;
            try {
                read = whole();
            } catch (BadInputException e) {
                // Another column may be the bad one.
                Schema alone = new Schema(List.of(wanted.columns().get(column)), List.of());
                sink.value(new JsonRows(alone).read(original()).get(0, wanted.type(column)));
                return;
            }
            sink.value(read.get(column, wanted.type(column)));
        }
    }
}
