package dev.lockstep.source.scan;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads pieces on Flink's fetcher thread, which hands a few small batches at a time to the task. */
final class PieceFetcher<T> implements SplitReader<T, Assignment<T>> {
    private static final Logger LOG = LoggerFactory.getLogger(PieceFetcher.class);
    private static final int BATCH_RECORDS = 1024;

    /** Keeps a batch of huge rows small too. */
    private static final long BATCH_NANOS = 5_000_000;

    private final Queue<Assignment<T>> assigned = new ArrayDeque<>();
    private final Consumer<String> onExpired;
    private Piece.@Nullable Feed<T> feed;

    PieceFetcher(Consumer<String> onExpired) {
        this.onExpired = onExpired;
    }

    @Override
    public RecordsWithSplitIds<T> fetch() throws IOException {
        Assignment<T> current = assigned.element();
        Queue<T> records = new ArrayDeque<>();
        boolean ended;
        try {
            ended = fill(current.piece(), records);
        } catch (RoundExpiredException e) {
            LOG.warn("{} can no longer be read: {}", current.piece().name(), e.getMessage());
            onExpired.accept(current.splitId());
            ended = true;
        }
        RecordsBySplits.Builder<T> batch = new RecordsBySplits.Builder<>();
        batch.addAll(current.splitId(), records);
        if (ended) {
            batch.addFinishedSplit(assigned.remove().splitId());
            close();
        }
        return batch.build();
    }

    /** Whether the piece has ended. */
    private boolean fill(Piece<T> piece, Queue<T> records) throws IOException {
        if (feed == null) {
            feed = piece.open();
        }
        long start = System.nanoTime();
        do {
            T next = feed.next();
            if (next == null) {
                return true;
            }
            records.add(next);
        } while (records.size() < BATCH_RECORDS && System.nanoTime() - start < BATCH_NANOS);
        return false;
    }

    @Override
    public void handleSplitsChanges(SplitsChange<Assignment<T>> change) {
        assigned.addAll(change.splits());
    }

    /** A fetch is short by itself. */
    @Override
    public void wakeUp() {}

    @Override
    public void close() throws IOException {
        Piece.Feed<T> open = feed;
        feed = null;
        if (open != null) {
            open.close();
        }
    }
}
