package dev.lockstep.lake;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.lockstep.scan.table.StoredTable;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Compacts, publishes and cleans one table beside the running job, on threads of its own. */
final class Maintenance implements Closeable {
    private static final Duration TICK = Duration.ofMillis(200);
    private static final Duration CLEAN_EVERY = Duration.ofMinutes(1);
    private static final long UP_TO_DATE = Long.MAX_VALUE;

    private final StoredTable table;
    private final PlainSnapshot plain;
    private final Duration compactEvery;
    private final LongConsumer snapshotAge;
    private final Consumer<Throwable> onFailure;
    private final Instant started = Instant.now();
    private final AtomicLong commits = new AtomicLong();
    /** When the table first differed from the plain snapshot. */
    private final AtomicLong behindSince = new AtomicLong(UP_TO_DATE);

    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(
            2,
            new ThreadFactoryBuilder()
                    .setNameFormat("table-maintenance-%d")
                    .setDaemon(true)
                    .build());

    Maintenance(
            StoredTable table,
            PlainSnapshot plain,
            Duration compactEvery,
            LongConsumer snapshotAge,
            Consumer<Throwable> onFailure) {
        this.table = table;
        this.plain = plain;
        this.compactEvery = compactEvery;
        this.snapshotAge = snapshotAge;
        this.onFailure = onFailure;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Setting a number does not fail.
    void start() {
        threads.execute(this::runUntilClosed);
        threads.scheduleWithFixedDelay(
                () -> snapshotAge.accept(Math.max(0, System.currentTimeMillis() - behindSince.get())),
                0,
                TICK.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    synchronized void tableChanged() {
        commits.incrementAndGet();
        behindSince.compareAndSet(UP_TO_DATE, System.currentTimeMillis());
    }

    @Override
    public void close() {
        Workers.stop(threads);
    }

    private void runUntilClosed() {
        try {
            run();
        } catch (Throwable failure) {
            if (!threads.isShutdown()) {
                onFailure.accept(new IOException("cannot compact or publish " + table.folder(), failure));
            }
        }
    }

    private void run() throws IOException, InterruptedException {
        Instant published = plain.publishedAt();
        if (!plain.matches(table.latest())) {
            behindSince.set(published.toEpochMilli());
        }
        Cleaning.removeOrphans(table, started);
        Instant cleaned = Instant.EPOCH;
        long seenCommits = -1;
        while (!threads.isShutdown()) {
            Instant now = Instant.now();
            long newestCommit = commits.get();
            if (behindSince.get() != UP_TO_DATE && !now.isBefore(published.plus(compactEvery))) {
                plain.publish(new Compaction(table).full());
                published = Instant.now();
                matched(newestCommit, now);
            } else if (newestCommit != seenCommits) {
                new Compaction(table).light();
                seenCommits = newestCommit;
            }
            if (now.isAfter(cleaned.plus(CLEAN_EVERY))) {
                plain.removeOld(now);
                Cleaning.expireSnapshots(table, compactEvery, now);
                cleaned = now;
            }
            Thread.sleep(TICK.toMillis());
        }
    }

    private synchronized void matched(long commit, Instant at) {
        behindSince.set(commits.get() == commit ? UP_TO_DATE : at.toEpochMilli());
    }
}
