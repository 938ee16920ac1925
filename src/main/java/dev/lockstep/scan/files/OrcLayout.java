package dev.lockstep.scan.files;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.paimon.format.fs.HadoopReadOnlyFileSystem;
import org.apache.paimon.shade.org.apache.orc.OrcFile;
import org.apache.paimon.shade.org.apache.orc.Reader;
import org.apache.paimon.shade.org.apache.orc.StripeInformation;
import org.apache.paimon.shade.org.apache.orc.TypeDescription;
import org.apache.paimon.shade.org.apache.orc.impl.ReaderImpl;

record OrcLayout(List<Column> columns, List<Long> blockStarts, Set<Integer> nested) implements ColumnarLayout {
    static OrcLayout of(DataFile file) throws IOException {
        try (Reader reader = reader(file)) {
            List<Column> columns = new ArrayList<>();
            Set<Integer> nested = new HashSet<>();
            for (TypeDescription field : reader.getSchema().getChildren()) {
                if (!field.getCategory().isPrimitive()) {
                    nested.add(columns.size());
                }
                columns.add(new Column(reader.getSchema().getFieldNames().get(columns.size()), typeOf(field)));
            }
            return new OrcLayout(
                    columns,
                    reader.getStripes().stream()
                            .map(StripeInformation::getOffset)
                            .toList(),
                    nested);
        }
    }

    /** Timestamps come as the writer's clock showed them, and old dates in today's calendar. */
    static ReaderImpl reader(DataFile file) throws IOException {
        return new ReaderImpl(
                new Path(file.path().toUri()),
                OrcFile.readerOptions(new Configuration(false))
                        .filesystem(new HadoopReadOnlyFileSystem(file.paimonFiles()))
                        .maxLength(file.size())
                        .useUTCTimestamp(true)
                        .convertToProlepticGregorian(true));
    }

    private static ColumnType typeOf(TypeDescription field) {
        return switch (field.getCategory()) {
            case BOOLEAN -> ColumnType.of(Kind.BOOLEAN);
            case BYTE, SHORT, INT -> ColumnType.of(Kind.INT);
            case LONG -> ColumnType.of(Kind.BIGINT);
            case FLOAT -> ColumnType.of(Kind.FLOAT);
            case DOUBLE -> ColumnType.of(Kind.DOUBLE);
            case DECIMAL -> Widening.decimal(field.getPrecision() - field.getScale(), field.getScale());
            case DATE -> ColumnType.of(Kind.DATE);
            case TIMESTAMP -> new ColumnType(Kind.TIMESTAMP, 9, 0);
            case TIMESTAMP_INSTANT -> new ColumnType(Kind.TIMESTAMPTZ, 9, 0);
            case BINARY -> ColumnType.of(Kind.BYTES);
            default -> ColumnType.STRING;
        };
    }

    @Override
    public Records open(FileSplit split) throws IOException {
        return new OrcRecords(split);
    }
}
