package dev.lockstep.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.model.Row;
import dev.lockstep.model.Values;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/** One side's key as bytes that equal the other side's when the values do, whatever their types. NULL equals NULL. */
record JoinKey(List<Part> parts) implements KeyJoin.Key {
    /** No value is spelled so: these bytes occur neither in UTF-8 nor as a whole number's eight. */
    private static final byte[] NULL = {(byte) 0xFF};

    private static final byte[] NOT_TEXT = {(byte) 0xFE};

    static JoinKey of(List<ColumnPair> key, Function<ColumnPair, Field> side) {
        return new JoinKey(key.stream()
                .map(pair -> new Part(side.apply(pair), pair.domain(), pair.isWhole()))
                .toList());
    }

    @Override
    public byte[] of(Row row) {
        byte[] key = parts.get(0).bytes(row);
        for (int part = 1; part < parts.size(); part++) {
            key = Bytes.concat(key, parts.get(part).bytes(row), Ints.toByteArray(key.length));
        }
        return key;
    }

    record Part(Field field, Domain domain, boolean whole) implements Serializable {
        byte[] bytes(Row row) {
            if (row.isNull(field.index())) {
                return NULL;
            }
            if (whole) {
                return Longs.toByteArray(field.whole(row) ^ Long.MIN_VALUE);
            }
            if (domain == Domain.TEXT) {
                return row.binary().getBinary(field.index());
            }
            Object value = domain.read(field, row);
            if (value == null) {
                return NULL;
            }
            byte[] text = Values.text(value).getBytes(UTF_8);
            return value instanceof String ? text : Bytes.concat(NOT_TEXT, text);
        }
    }
}
