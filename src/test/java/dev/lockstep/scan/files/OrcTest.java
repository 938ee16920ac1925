package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Schema;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.TimeZone;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.paimon.shade.org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.paimon.shade.org.apache.orc.OrcFile;
import org.apache.paimon.shade.org.apache.orc.TypeDescription;
import org.apache.paimon.shade.org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcTest {
    @TempDir
    Path folder;

    @Test
    void readsEveryTypeAsAWriterInAnotherZoneMeantIt() throws Exception {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));
        Path file;
        try {
            file = write(
                    "struct<a:tinyint,b:boolean,c:float,d:decimal(10,2),e:date,f:timestamp,"
                            + "g:timestamp with local time zone,h:varchar(9),i:binary,j:string>",
                    1,
                    (columns, row) -> {
                        ((LongColumnVector) columns[0]).vector[0] = -5;
                        ((LongColumnVector) columns[1]).vector[0] = 1;
                        ((DoubleColumnVector) columns[2]).vector[0] = 0.1f;
                        ((DecimalColumnVector) columns[3]).set(0, HiveDecimal.create("12.5"));
                        ((LongColumnVector) columns[4]).vector[0] =
                                LocalDate.parse("2024-02-29").toEpochDay();
                        ((TimestampColumnVector) columns[5]).set(0, Timestamp.valueOf("2024-02-29 01:02:03.123456789"));
                        ((TimestampColumnVector) columns[6])
                                .set(0, Timestamp.from(Instant.parse("2024-02-29T00:00:01Z")));
                        ((BytesColumnVector) columns[7]).setVal(0, "法院".getBytes(UTF_8));
                        ((BytesColumnVector) columns[8]).setVal(0, new byte[] {-1});
                        columns[9].noNulls = false;
                        columns[9].isNull[0] = true;
                    });
        } finally {
            TimeZone.setDefault(zone);
        }

        assertThat(Read.columns(file))
                .isEqualTo("a int; b boolean; c float; d decimal(10,2); e date; f timestamp(9); g timestamptz(9);"
                        + " h string; i bytes; j string");
        assertThat(Read.declared(file).rows())
                .containsExactly(
                        "-5|true|0.1|12.50|2024-02-29|2024-02-29T01:02:03.123456789|2024-02-29T00:00:01Z|法院|/w==|NULL");
        assertThat(Read.of(file, "h string; d string").rows()).containsExactly("法院|12.50");
    }

    @Test
    void splitsAtStripesAndTakesOldHiveColumnsByPosition() throws Exception {
        Path file = write("struct<_col0:bigint,_col1:string>", 20_000, (columns, row) -> {
            ((LongColumnVector) columns[0]).vector[0] = row == 12_345 ? Long.MAX_VALUE : row;
            ((BytesColumnVector) columns[1]).setVal(0, new byte[0]);
        });
        Schema schema = Read.schema("id int; name string");

        List<ScanSplit> splits = Read.inSmallSplits(file, 1).splits(schema);
        Read read = Read.of(splits, schema);

        assertThat(splits).hasSize(4);
        assertThat(read.rows())
                .isEqualTo(IntStream.range(0, 20_000)
                        .filter(id -> id != 12_345)
                        .mapToObj(id -> id + "|")
                        .toList());
        assertThat(read.letters()).singleElement().returns(file + " row 12346", letter -> letter.origin());
    }

    @Test
    void readsAFileWithoutRows() throws Exception {
        assertThat(Read.declared(write("struct<id:int>", 0, (columns, row) -> {}))
                        .rows())
                .isEmpty();
    }

    private Path write(String type, int rows, ObjIntConsumer<ColumnVector[]> fill) throws IOException {
        Path file = folder.resolve("目录 50%/000000_0");
        TypeDescription schema = TypeDescription.fromString(type);
        Configuration settings = new Configuration();
        settings.set("orc.stripe.row.count", "5000");
        try (Writer writer = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(file.toString()),
                OrcFile.writerOptions(settings).setSchema(schema))) {
            VectorizedRowBatch batch = schema.createRowBatch(1);
            for (int row = 0; row < rows; row++) {
                batch.reset();
                fill.accept(batch.cols, row);
                batch.size = 1;
                writer.addRowBatch(batch);
            }
        }
        return file;
    }
}
