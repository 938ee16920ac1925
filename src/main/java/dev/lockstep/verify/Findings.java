package dev.lockstep.verify;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.lockstep.verify.Summary.CellSample;
import dev.lockstep.verify.Summary.ColumnCount;
import dev.lockstep.verify.Summary.Sample;
import dev.lockstep.verify.Summary.Samples;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts differences and keeps a few. Which ones depends on the keys alone, so every run reports the same. */
public final class Findings implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int ROW_SAMPLES = 10;
    private static final int CELL_SAMPLES = 5;

    private final Pairing pairing;
    private final JoinKey leftKey;
    private final JoinKey rightKey;
    private final Count onlyLeft = new Count(ROW_SAMPLES);
    private final Count onlyRight = new Count(ROW_SAMPLES);
    private final Count different = new Count(ROW_SAMPLES);
    private final Count duplicates = new Count(ROW_SAMPLES);
    private final Count[] columns;
    private long leftRows;
    private long rightRows;
    private long leftRowsInDifferences;

    public Findings(Pairing pairing) {
        this.pairing = pairing;
        this.leftKey = pairing.leftKey();
        this.rightKey = pairing.rightKey();
        this.columns = Stream.generate(() -> new Count(CELL_SAMPLES))
                .limit(pairing.columns().size())
                .toArray(Count[]::new);
    }

    /** Adds to the sides' numbers of rows, which {@link #add} leaves alone. */
    public void countRows(long left, long right) {
        leftRows += left;
        rightRows += right;
    }

    public void add(Difference difference) {
        byte[] key = (difference.left() == null ? rightKey : leftKey).of(difference.eitherRow());
        Supplier<Sample> sample = Suppliers.memoize(() -> new Sampling(pairing).of(difference));
        leftRowsInDifferences += difference.leftCount();
        if (difference.isDuplicate()) {
            duplicates.add(key, sample);
        }
        switch (difference.kind()) {
            case ONLY_LEFT -> onlyLeft.add(key, sample);
            case ONLY_RIGHT -> onlyRight.add(key, sample);
            case DIFFERENT -> different.add(key, sample);
            case DUPLICATE -> {}
        }
        difference.columns().stream().forEach(column -> columns[column].add(key, sample));
    }

    void addAll(Findings other) {
        countRows(other.leftRows, other.rightRows);
        leftRowsInDifferences += other.leftRowsInDifferences;
        onlyLeft.addAll(other.onlyLeft);
        onlyRight.addAll(other.onlyRight);
        different.addAll(other.different);
        duplicates.addAll(other.duplicates);
        for (int column = 0; column < columns.length; column++) {
            columns[column].addAll(other.columns[column]);
        }
    }

    public Summary summary(Comparison comparison) {
        return new Summary(
                comparison.left().name(),
                comparison.right().name(),
                pairing.key().stream().map(ColumnPair::name).toList(),
                leftRows,
                rightRows,
                leftRows - leftRowsInDifferences,
                onlyLeft.keys,
                onlyRight.keys,
                different.keys,
                duplicates.keys,
                comparison.schemaDifferences(),
                IntStream.range(0, columns.length).mapToObj(this::columnCount).toList(),
                new Samples(onlyLeft.samples(), onlyRight.samples(), different.samples(), duplicates.samples()));
    }

    private ColumnCount columnCount(int column) {
        String name = pairing.columns().get(column).name();
        List<CellSample> cells = columns[column].samples().stream()
                .map(sample -> new CellSample(
                        sample.key(),
                        requireNonNull(sample.left()).get(name),
                        requireNonNull(sample.right()).get(name)))
                .toList();
        return new ColumnCount(name, columns[column].keys, cells);
    }

    /** A number of keys, and the lowest of them. */
    private static final class Count implements Serializable {
        private static final long serialVersionUID = 1L;

        private final TreeMap<byte[], Sample> lowest = new TreeMap<>(new ShortestFirst());
        private final int limit;
        private long keys;

        Count(int limit) {
            this.limit = limit;
        }

        void add(byte[] key, Supplier<Sample> sample) {
            keys++;
            offer(key, sample);
        }

        void addAll(Count other) {
            keys += other.keys;
            other.lowest.forEach((key, sample) -> offer(key, () -> sample));
        }

        List<Sample> samples() {
            return List.copyOf(lowest.values());
        }

        private void offer(byte[] key, Supplier<Sample> sample) {
            if (lowest.size() < limit || lowest.comparator().compare(key, lowest.lastKey()) < 0) {
                lowest.put(key, sample.get());
            }
            if (lowest.size() > limit) {
                lowest.pollLastEntry();
            }
        }
    }

    /** Puts the key 9 before the key 10, also in text. */
    private record ShortestFirst() implements Comparator<byte[]>, Serializable {
        @Override
        public int compare(byte[] first, byte[] second) {
            return first.length == second.length ? Arrays.compareUnsigned(first, second) : first.length - second.length;
        }
    }
}
