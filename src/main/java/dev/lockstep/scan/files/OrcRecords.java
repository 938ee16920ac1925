package dev.lockstep.scan.files;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.paimon.shade.org.apache.orc.Reader;
import org.apache.paimon.shade.org.apache.orc.RecordReader;
import org.apache.paimon.shade.org.apache.orc.TypeDescription;
import org.apache.paimon.shade.org.apache.orc.impl.ReaderImpl;
import org.apache.paimon.shade.org.apache.orc.impl.RecordReaderImpl;

/** The wanted columns of the stripes that begin in a split. */
final class OrcRecords implements Records {
    private static final int BATCH_ROWS = 256;

    private final int[] fields;
    private final TypeDescription[] types;
    private final ReaderImpl file;
    private final RecordReader rows;
    private final VectorizedRowBatch batch;
    private long rowsBefore;
    private int row;
    private double fractionRead;

    OrcRecords(FileSplit split) throws IOException {
        this.fields = split.fields();
        this.file = OrcLayout.reader(split.file());
        this.types = file.getSchema().getChildren().toArray(TypeDescription[]::new);
        boolean[] included = new boolean[file.getSchema().getMaximumId() + 1];
        included[0] = true;
        for (int field : fields) {
            if (field >= 0) {
                included[types[field].getId()] = true;
            }
        }
        // In Paimon's copy of ORC, Reader.options() and Reader.rows() do not link.
        this.rows = new RecordReaderImpl(
                file, new Reader.Options().range(split.start(), split.weight()).include(included), null);
        this.batch = file.getSchema().createRowBatch(BATCH_ROWS);
    }

    @Override
    public boolean advance() throws IOException {
        if (++row < batch.size) {
            return true;
        }
        row = 0;
        rowsBefore = rows.getRowNumber();
        fractionRead = rows.getProgress();
        return rows.nextBatch(batch);
    }

    @Override
    public void give(int column, ValueSink sink) {
        ColumnVector vector = batch.cols[fields[column]];
        int at = vector.isRepeating ? 0 : row;
        if (!vector.noNulls && vector.isNull[at]) {
            sink.value(null);
            return;
        }
        TypeDescription type = types[fields[column]];
        switch (type.getCategory()) {
            case BOOLEAN -> sink.value(((LongColumnVector) vector).vector[at] != 0);
            case BYTE, SHORT, INT, LONG -> sink.whole(((LongColumnVector) vector).vector[at]);
            case FLOAT -> sink.value((float) ((DoubleColumnVector) vector).vector[at]);
            case DOUBLE -> sink.value(((DoubleColumnVector) vector).vector[at]);
            case DECIMAL ->
                // Hive drops trailing zeros, which a column of strings would show.
                sink.value(((DecimalColumnVector) vector)
                        .vector[at]
                        .getHiveDecimal()
                        .bigDecimalValue()
                        .setScale(type.getScale()));
            case DATE -> sink.value(LocalDate.ofEpochDay(((LongColumnVector) vector).vector[at]));
            case TIMESTAMP -> sink.value(LocalDateTime.ofInstant(instant(vector, at), ZoneOffset.UTC));
            case TIMESTAMP_INSTANT -> sink.value(instant(vector, at));
            default -> giveBytes((BytesColumnVector) vector, at, sink);
        }
    }

    private static void giveBytes(BytesColumnVector vector, int at, ValueSink sink) {
        sink.binary(vector.vector[at], vector.start[at], vector.length[at]);
    }

    private static Instant instant(ColumnVector vector, int at) {
        TimestampColumnVector timestamps = (TimestampColumnVector) vector;
        return Instant.ofEpochSecond(Math.floorDiv(timestamps.time[at], 1000), timestamps.nanos[at]);
    }

    @Override
    public String place() {
        return "row " + (rowsBefore + row + 1);
    }

    @Override
    public double fractionRead() {
        return fractionRead;
    }

    @Override
    public void close() throws IOException {
        try (file) {
            rows.close();
        }
    }
}
