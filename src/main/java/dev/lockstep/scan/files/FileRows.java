package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import java.io.IOException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Makes rows of a file's records and its partition folders. */
final class FileRows implements RowReader {
    private final FileSplit split;
    private final Schema wanted;
    private final Records records;
    private final RowBuilder builder;
    private final Converter[] converters;
    private final byte[][] partitionValues;
    private final boolean partitioned;

    FileRows(FileSplit split, Records records) {
        this.split = split;
        this.wanted = split.wanted();
        this.records = records;
        this.builder = new RowBuilder(wanted);
        this.converters = wanted.columns().stream()
                .map(column -> new Converter(column, builder))
                .toArray(Converter[]::new);
        this.partitionValues = new byte[wanted.size()][];
        Binding.partitions(split.file(), wanted)
                .forEach((column, value) -> value.ifPresent(text -> partitionValues[column] = text.getBytes(UTF_8)));
        this.partitioned = !Binding.partitions(split.file(), wanted).isEmpty();
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (!advance()) {
            split.file().requireUnchanged();
            return null;
        }
        try {
            Row whole = partitioned ? null : records.whole();
            return whole != null ? whole : assemble(column -> true);
        } catch (BadInputException e) {
            throw new BadRowException(letter(e.reason()));
        } catch (RuntimeException e) {
            throw split.file().damaged(e);
        }
    }

    private boolean advance() throws IOException {
        try {
            return records.advance();
        } catch (IOException | RuntimeException e) {
            throw split.file().damaged(e);
        }
    }

    private Row assemble(IntPredicate needed) {
        builder.start();
        for (int column = 0; column < converters.length; column++) {
            byte[] partitionValue = partitionValues[column];
            if (split.reads(column) && needed.test(column)) {
                records.give(column, converters[column]);
            } else if (partitionValue != null && needed.test(column)) {
                converters[column].text(partitionValue, 0, partitionValue.length);
            } else {
                builder.addNull();
            }
        }
        return builder.build();
    }

    private DeadLetter letter(String reason) throws IOException {
        byte[] original = records.original();
        return new DeadLetter(
                DeadLetter.Kind.ROW,
                reason,
                split.file().name() + " " + records.place(),
                key(),
                original != null ? original : RecordJson.of(split, records),
                split.file().modified());
    }

    /** The current record's key, if that much of it can be read. */
    private byte @Nullable [] key() {
        try {
            return wanted.key().isEmpty()
                    ? null
                    : RowKey.of(wanted, assemble(wanted.keySources()::contains)).bytes();
        } catch (BadInputException e) {
            return null;
        }
    }

    @Override
    public double fractionRead() {
        return records.fractionRead();
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
