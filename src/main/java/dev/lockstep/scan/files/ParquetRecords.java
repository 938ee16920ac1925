package dev.lockstep.scan.files;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnDescriptor;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnReader;
import org.apache.paimon.shade.org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.paimon.shade.org.apache.parquet.example.DummyRecordConverter;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageType;

/** The wanted columns of the row groups that begin in a split. */
final class ParquetRecords implements Records {
    private final FileSplit split;
    private final ParquetFileReader file;
    private final MessageType projection;

    /** By wanted column; null where the file does not supply it. */
    private final Cursor[] cursors;

    private final long rowsInSplit;
    private int nextGroup;
    private long row;
    private long groupEnd;
    private long rowsRead;

    private record Cursor(ColumnReader reader, int definedLevel, BiConsumer<ColumnReader, ValueSink> give) {
        boolean isNull() {
            return reader.getCurrentDefinitionLevel() < definedLevel;
        }
    }

    ParquetRecords(FileSplit split) throws IOException {
        this.split = split;
        this.file = ParquetLayout.reader(split.file());
        MessageType schema = file.getFileMetaData().getSchema();
        this.projection = new MessageType(
                schema.getName(),
                Arrays.stream(split.fields())
                        .filter(field -> field >= 0)
                        .distinct()
                        .mapToObj(field -> schema.getType(
                                split.layout().columns().get(field).name()))
                        .toList());
        file.setRequestedSchema(projection);
        this.cursors = new Cursor[split.wanted().size()];
        this.rowsInSplit = file.getRowGroups().stream()
                .filter(this::isInSplit)
                .mapToLong(BlockMetaData::getRowCount)
                .sum();
    }

    @Override
    public boolean advance() throws IOException {
        rowsRead++;
        if (row == groupEnd) {
            return openNextGroup();
        }
        row++;
        for (Cursor cursor : cursors) {
            if (cursor != null) {
                if (!cursor.isNull()) {
                    // A bad row leaves values unread. This does nothing to one that was read.
                    cursor.reader().skip();
                }
                cursor.reader().consume();
            }
        }
        return true;
    }

    private boolean openNextGroup() throws IOException {
        Arrays.fill(cursors, null);
        List<BlockMetaData> groups = file.getRowGroups();
        while (nextGroup < groups.size()) {
            int group = nextGroup++;
            groupEnd += groups.get(group).getRowCount();
            if (isInSplit(groups.get(group))) {
                row++;
                if (projection.getFieldCount() > 0) {
                    openColumns(group);
                }
                return true;
            }
            row = groupEnd;
        }
        return false;
    }

    private void openColumns(int group) throws IOException {
        ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                file.readRowGroup(group),
                new DummyRecordConverter(projection).getRootConverter(),
                projection,
                file.getFileMetaData().getCreatedBy());
        for (int column = 0; column < cursors.length; column++) {
            if (split.reads(column)) {
                String name =
                        split.layout().columns().get(split.fields()[column]).name();
                ColumnDescriptor stored = projection.getColumnDescription(new String[] {name});
                cursors[column] = new Cursor(
                        store.getColumnReader(stored),
                        stored.getMaxDefinitionLevel(),
                        ParquetField.of(
                                        stored.getPrimitiveType(),
                                        split.wanted().type(column))
                                .give());
            }
        }
    }

    private boolean isInSplit(BlockMetaData group) {
        return group.getRowCount() > 0
                && group.getStartingPos() >= split.start()
                && group.getStartingPos() < split.end();
    }

    @Override
    public void give(int column, ValueSink sink) {
        Cursor cursor = cursors[column];
        if (cursor.isNull()) {
            sink.value(null);
        } else {
            cursor.give().accept(cursor.reader(), sink);
        }
    }

    @Override
    public String place() {
        return "row " + row;
    }

    @Override
    public double fractionRead() {
        return (double) rowsRead / Math.max(1, rowsInSplit);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
