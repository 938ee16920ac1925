package dev.lockstep.job.join;

import dev.lockstep.model.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.flink.runtime.operators.sort.PartialOrderPriorityQueue;
import org.jspecify.annotations.Nullable;

/** One side of a {@link KeyJoin} in order. It iterates over the rows of the key that was last selected. */
final class MergedRuns implements Iterator<Row> {
    private final PartialOrderPriorityQueue<RunReader> runs;
    private final int columns;
    private byte[] key = {};
    private boolean hasNext;

    MergedRuns(List<RunReader> readers, int columns) throws IOException {
        this.runs = new PartialOrderPriorityQueue<>(RunReader::compare, readers.size());
        this.columns = columns;
        for (RunReader reader : readers) {
            if (reader.advance()) {
                runs.add(reader);
            }
        }
    }

    /** The run whose entry comes next on either side; null when both have ended. */
    static @Nullable RunReader first(MergedRuns left, MergedRuns right) {
        RunReader first = left.runs.peek();
        RunReader second = right.runs.peek();
        if (first == null) {
            return second;
        }
        return second == null || first.compare(second) <= 0 ? first : second;
    }

    void select(byte[] selected) {
        key = selected;
        hasNext = !runs.isEmpty() && runs.peek().hasKey(key);
    }

    void skipRest() {
        while (hasNext) {
            advance();
        }
    }

    @Override
    public boolean hasNext() {
        return hasNext;
    }

    @Override
    public Row next() {
        if (!hasNext) {
            throw new NoSuchElementException();
        }
        Row row = runs.peek().row(columns);
        advance();
        return row;
    }

    private void advance() {
        try {
            if (runs.peek().advance()) {
                runs.adjustTop();
            } else {
                runs.poll();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        select(key);
    }
}
