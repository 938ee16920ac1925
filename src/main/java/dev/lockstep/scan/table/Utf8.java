package dev.lockstep.scan.table;

import org.apache.paimon.data.BinaryString;

/** Reaches a string's bytes where they lie, without a copy in the usual case. */
final class Utf8 {
    private Utf8() {}

    static byte[] array(BinaryString text) {
        return isInOneArray(text) ? text.getSegments()[0].getArray() : text.toBytes();
    }

    static int offset(BinaryString text) {
        return isInOneArray(text) ? text.getOffset() : 0;
    }

    private static boolean isInOneArray(BinaryString text) {
        return text.getSegments().length == 1 && !text.getSegments()[0].isOffHeap();
    }
}
