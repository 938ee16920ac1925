package dev.lockstep.lake;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.lockstep.format.RowJson;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.table.PlainParquetWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** One file of rows for other programs to read. */
public interface RowFile extends Closeable {
    void write(Row row) throws IOException;

    enum Format {
        PARQUET,
        JSONL;

        public String suffix() {
            return "." + name().toLowerCase(Locale.ROOT);
        }

        /** Creates the file and its folders. */
        public RowFile create(Path file, Schema schema) throws IOException {
            return this == PARQUET ? new Parquet(new PlainParquetWriter(file, schema)) : JsonLines.create(file, schema);
        }
    }

    record Parquet(PlainParquetWriter writer) implements RowFile {
        @Override
        public void write(Row row) throws IOException {
            writer.write(row);
        }

        @Override
        public void close() throws IOException {
            writer.close();
        }
    }

    record JsonLines(RowJson rows, JsonGenerator json) implements RowFile {
        private static JsonLines create(Path file, Schema schema) throws IOException {
            OutputStream out = file.getFileSystem().create(file, FileSystem.WriteMode.OVERWRITE);
            return new JsonLines(
                    new RowJson(schema),
                    new JsonFactory().setRootValueSeparator(null).createGenerator(out));
        }

        @Override
        public void write(Row row) throws IOException {
            rows.write(row, json);
            json.writeRaw('\n');
        }

        @Override
        public void close() throws IOException {
            json.close();
        }
    }
}
