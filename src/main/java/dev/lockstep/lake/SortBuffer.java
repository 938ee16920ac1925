package dev.lockstep.lake;

import dev.lockstep.scan.table.StoredTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.memory.MemorySegment;
import org.apache.paimon.types.RowKind;

/**
 * Rows in a few large arrays, which are used again and cost the garbage collector nothing. They come out by bucket and
 * key, and of each key only the newest.
 */
final class SortBuffer implements IndexedSortable {
    private static final int PAGE_BYTES = 256 << 10;
    private static final int BYTES_PER_ENTRY = 2 * Long.BYTES + Integer.BYTES;

    private final Comparator<InternalRow> rowOrder;
    private final BinaryRow left;
    private final BinaryRow right;
    private final List<MemorySegment[]> pages = new ArrayList<>();
    private final Queue<MemorySegment[]> sparePages;
    private int offset;
    private long pageBytes;

    // One entry for each row. A place is a page and an offset, so it rises with the order of arrival.
    private int[] buckets = new int[0];
    private long[] prefixes = new long[0];
    private long[] places = new long[0];
    private int size;

    /** @param sparePages is shared by buffers that take over from each other, also between threads */
    SortBuffer(StoredTable table, Queue<MemorySegment[]> sparePages) {
        this.sparePages = sparePages;
        rowOrder = table.rowOrder();
        left = new BinaryRow(table.schema().size());
        right = new BinaryRow(table.schema().size());
    }

    /** Rows whose prefixes differ are ordered by these, without a look at their keys. */
    void add(int bucket, long prefix, byte[] row, RowKind kind) {
        if (size == places.length) {
            int capacity = Math.max(1024, size + size / 2);
            buckets = Arrays.copyOf(buckets, capacity);
            prefixes = Arrays.copyOf(prefixes, capacity);
            places = Arrays.copyOf(places, capacity);
        }
        MemorySegment page = pageWithRoom(Integer.BYTES + row.length);
        page.putInt(offset, row.length);
        page.put(offset + Integer.BYTES, row);
        buckets[size] = bucket;
        prefixes[size] = prefix;
        places[size] = ((long) (pages.size() - 1) << Integer.SIZE) | offset;
        point(left, size++).setRowKind(kind);
        offset += Integer.BYTES + row.length;
    }

    long bytes() {
        return pageBytes + (long) size * BYTES_PER_ENTRY;
    }

    /** Sorts the entries, drops those that a later one replaces, and gives the number left. */
    int sort() {
        if (size > 0) {
            new QuickSort().sort(this, 0, size);
        }
        int kept = 0;
        for (int entry = 0; entry < size; entry++) {
            if (entry + 1 == size || compareKeys(entry, entry + 1) != 0) {
                swap(kept++, entry);
            }
        }
        size = kept;
        return size;
    }

    int bucket(int entry) {
        return buckets[entry];
    }

    /** A view that lasts until the next call. */
    BinaryRow row(int entry) {
        return point(left, entry);
    }

    /** Keeps the ordinary pages that were just used, so an idle table soon holds none. */
    void clear() {
        sparePages.clear();
        pages.stream().filter(page -> page[0].size() == PAGE_BYTES).forEach(sparePages::add);
        pages.clear();
        pageBytes = 0;
        size = 0;
    }

    @Override
    public int compare(int first, int second) {
        int order = compareKeys(first, second);
        return order != 0 ? order : Long.compare(places[first], places[second]);
    }

    @Override
    public void swap(int first, int second) {
        int bucket = buckets[first];
        long prefix = prefixes[first];
        long place = places[first];
        buckets[first] = buckets[second];
        prefixes[first] = prefixes[second];
        places[first] = places[second];
        buckets[second] = bucket;
        prefixes[second] = prefix;
        places[second] = place;
    }

    private int compareKeys(int first, int second) {
        if (buckets[first] != buckets[second]) {
            return Integer.compare(buckets[first], buckets[second]);
        }
        int order = Long.compare(prefixes[first], prefixes[second]);
        return order != 0 ? order : rowOrder.compare(point(left, first), point(right, second));
    }

    private BinaryRow point(BinaryRow row, int entry) {
        MemorySegment[] page = pages.get((int) (places[entry] >>> Integer.SIZE));
        int start = (int) places[entry];
        row.pointTo(page, start + Integer.BYTES, page[0].getInt(start));
        return row;
    }

    private MemorySegment pageWithRoom(int length) {
        if (pages.isEmpty() || offset + length > pages.get(pages.size() - 1)[0].size()) {
            MemorySegment[] page = length > PAGE_BYTES ? null : sparePages.poll();
            if (page == null) {
                page = new MemorySegment[] {MemorySegment.allocateHeapMemory(Math.max(PAGE_BYTES, length))};
            }
            pages.add(page);
            pageBytes += page[0].size();
            offset = 0;
        }
        return pages.get(pages.size() - 1)[0];
    }
}
