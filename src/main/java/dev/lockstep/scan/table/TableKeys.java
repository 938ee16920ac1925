package dev.lockstep.scan.table;

import com.google.common.primitives.Ints;
import dev.lockstep.model.ColumnType.Kind;
import org.apache.paimon.bucket.DefaultBucketFunction;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.utils.ProjectedRow;

/** Finds a row's key and bucket as Paimon does. Not thread-safe. */
public final class TableKeys {
    private final DefaultBucketFunction function = new DefaultBucketFunction();
    private final ProjectedRow projection;
    private final InternalRowSerializer serializer;
    private final int buckets;
    private final int first;
    private final Kind firstKind;

    public TableKeys(StoredTable table) {
        projection = ProjectedRow.from(Ints.toArray(table.schema().key()));
        serializer = new InternalRowSerializer(table.keyType());
        buckets = table.buckets();
        first = table.schema().key().get(0);
        firstKind = table.schema().type(first).kind();
    }

    /** A view that lasts until the next call. */
    public InternalRow key(InternalRow row) {
        return projection.replaceRow(row);
    }

    /** A number that orders keys as far as their first eight bytes do. */
    public long prefix(InternalRow row) {
        return switch (firstKind) {
            case INT, DATE -> row.getInt(first);
            case BIGINT -> row.getLong(first);
            case STRING -> prefix(row.getString(first));
            default -> 0;
        };
    }

    private static long prefix(BinaryString text) {
        long bytes = 0;
        for (int at = 0; at < Long.BYTES; at++) {
            bytes = (bytes << Byte.SIZE) | (at < text.getSizeInBytes() ? Byte.toUnsignedInt(text.byteAt(at)) : 0);
        }
        return bytes ^ Long.MIN_VALUE;
    }

    public int bucket(InternalRow row) {
        return function.bucket(serializer.toBinaryRow(key(row)), buckets);
    }
}
