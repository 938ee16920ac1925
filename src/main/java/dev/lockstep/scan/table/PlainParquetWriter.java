package dev.lockstep.scan.table;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.format.parquet.ParquetSchemaConverter;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.shade.org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageType;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;
import org.apache.paimon.shade.org.apache.parquet.schema.Type;
import org.apache.paimon.shade.org.apache.parquet.schema.Types;
import org.apache.paimon.types.RowType;

/** Writes rows to a Parquet file with exactly the schema's columns, which any Parquet reader takes. */
public final class PlainParquetWriter implements Closeable {
    private final PositionOutputStream out;
    private final FlatParquetWriter writer;

    /** Creates the file and its folders, replacing a file of that name. */
    public PlainParquetWriter(Path file, Schema schema) throws IOException {
        out = StoredTable.fileIo(file).newOutputStream(StoredTable.paimonPath(file), true);
        RowType type = new RowType(IntStream.range(0, schema.size())
                .mapToObj(column -> PaimonTypes.field(column, schema.columns().get(column)))
                .toList());
        writer = new FlatParquetWriter(out, type, parquetSchema(schema), schema.keyNames(), ParquetEncoding.COMPACT);
    }

    /** Every column is optional, as in the table's own files. */
    public static MessageType parquetSchema(Schema schema) {
        return new MessageType(
                "schema",
                schema.columns().stream().map(PlainParquetWriter::parquetType).toList());
    }

    public void write(Row row) throws IOException {
        writer.addElement(row.binary());
    }

    @Override
    public void close() throws IOException {
        try (out) {
            writer.close();
        }
    }

    private static Type parquetType(Column column) {
        PrimitiveType stored = ParquetSchemaConverter.convertToParquetType(PaimonTypes.field(0, column))
                .asPrimitiveType();
        return Types.optional(stored.getPrimitiveTypeName())
                .length(stored.getTypeLength())
                .as(
                        column.type().kind() == Kind.TIME
                                ? LogicalTypeAnnotation.timeType(false, LogicalTypeAnnotation.TimeUnit.MICROS)
                                : stored.getLogicalTypeAnnotation())
                .named(column.name());
    }
}
