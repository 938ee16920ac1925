package dev.lockstep.scan.table;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;

/**
 * The order of keys in the table's files. Paimon generates the same order, but starts a Scala compiler plug-in for it,
 * which takes a second.
 */
final class KeyOrder implements Comparator<InternalRow> {
    private final InternalRow.FieldGetter[] getters;
    private final DataTypeRoot[] types;

    /** Compares the fields of {@code row} at these positions. */
    KeyOrder(RowType row, List<Integer> positions) {
        getters = positions.stream()
                .map(position -> InternalRow.createFieldGetter(row.getTypeAt(position), position))
                .toArray(InternalRow.FieldGetter[]::new);
        types = positions.stream()
                .map(position -> row.getTypeAt(position).getTypeRoot())
                .toArray(DataTypeRoot[]::new);
    }

    @Override
    public int compare(InternalRow left, InternalRow right) {
        for (int part = 0; part < getters.length; part++) {
            int order = compare(getters[part].getFieldOrNull(left), getters[part].getFieldOrNull(right), types[part]);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private static int compare(Object left, Object right, DataTypeRoot type) {
        if (left instanceof BinaryString first && right instanceof BinaryString second) {
            int from = Utf8.offset(first);
            int other = Utf8.offset(second);
            return Arrays.compareUnsigned(
                    Utf8.array(first),
                    from,
                    from + first.getSizeInBytes(),
                    Utf8.array(second),
                    other,
                    other + second.getSizeInBytes());
        }
        if (left instanceof byte[] first) {
            return Arrays.compareUnsigned(first, (byte[]) right);
        }
        return left instanceof Boolean first
                ? first.compareTo((Boolean) right)
                : InternalRowUtils.compare(left, right, type);
    }
}
