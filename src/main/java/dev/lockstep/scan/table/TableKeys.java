package dev.lockstep.scan.table;

import com.google.common.primitives.Ints;
import org.apache.paimon.bucket.DefaultBucketFunction;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.utils.ProjectedRow;

/** Finds a row's key and bucket as Paimon does. Not thread-safe. */
public final class TableKeys {
    private final DefaultBucketFunction function = new DefaultBucketFunction();
    private final ProjectedRow projection;
    private final InternalRowSerializer serializer;
    private final int buckets;

    public TableKeys(StoredTable table) {
        projection = ProjectedRow.from(Ints.toArray(table.schema().key()));
        serializer = new InternalRowSerializer(table.keyType());
        buckets = table.buckets();
    }

    /** A view that lasts until the next call. */
    public InternalRow key(InternalRow row) {
        return projection.replaceRow(row);
    }

    public int bucket(InternalRow row) {
        return function.bucket(serializer.toBinaryRow(key(row)), buckets);
    }
}
