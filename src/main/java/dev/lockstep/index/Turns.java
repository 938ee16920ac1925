package dev.lockstep.index;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.flink.api.common.JobID;

/**
 * Lets two subtasks of one process take turns with their small batches. Lucene gives each concurrent writer of a shard a
 * segment of its own, and at a refresh a bulk has to write the spare ones out before it goes on. In pairs, a batch waits for
 * one other at most, however many subtasks there are.
 */
final class Turns {
    private static final LoadingCache<Pair, Lock> LOCKS =
            CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock(true)));

    private record Pair(JobID job, String table, int number) {}

    private Turns() {}

    static Lock of(JobID job, String table, int subtask) {
        return LOCKS.getUnchecked(new Pair(job, table, subtask / 2));
    }
}
