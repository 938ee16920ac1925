package dev.lockstep.scan.files;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.paimon.format.parquet.ParquetInputFile;
import org.apache.paimon.shade.org.apache.parquet.ParquetReadOptions;
import org.apache.paimon.shade.org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.paimon.shade.org.apache.parquet.schema.Type;

record ParquetLayout(List<Column> columns, List<Long> blockStarts, Set<Integer> nested) implements ColumnarLayout {
    /** Impala, and Hive and Spark in their early years, wrote strings as plain binary. */
    private static final Pattern UNMARKED_STRINGS = Pattern.compile("impala.*|parquet-mr( version 1\\.[0-5]\\..*)?");

    static ParquetLayout of(DataFile file) throws IOException {
        try (ParquetFileReader reader = reader(file)) {
            boolean unmarked = UNMARKED_STRINGS
                    .matcher(String.valueOf(reader.getFileMetaData().getCreatedBy()))
                    .matches();
            List<Column> columns = new ArrayList<>();
            Set<Integer> nested = new HashSet<>();
            for (Type field : reader.getFileMetaData().getSchema().getFields()) {
                if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
                    nested.add(columns.size());
                }
                boolean text = !field.isPrimitive() || (unmarked && isPlainBinary(field.asPrimitiveType()));
                columns.add(new Column(
                        field.getName(),
                        text
                                ? ColumnType.STRING
                                : ParquetField.of(field.asPrimitiveType()).type()));
            }
            List<Long> starts = reader.getRowGroups().stream()
                    .filter(group -> group.getRowCount() > 0)
                    .map(BlockMetaData::getStartingPos)
                    .toList();
            return new ParquetLayout(columns, starts, nested);
        }
    }

    static ParquetFileReader reader(DataFile file) throws IOException {
        return new ParquetFileReader(
                ParquetInputFile.fromPath(file.paimonFiles(), file.paimonPath(), file.size()),
                ParquetReadOptions.builder(new HadoopParquetConfiguration(false))
                        .usePageChecksumVerification()
                        .build(),
                null);
    }

    private static boolean isPlainBinary(PrimitiveType type) {
        return type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY && type.getLogicalTypeAnnotation() == null;
    }

    @Override
    public Records open(FileSplit split) throws IOException {
        return new ParquetRecords(split);
    }
}
