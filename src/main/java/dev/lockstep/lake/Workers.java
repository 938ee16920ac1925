package dev.lockstep.lake;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** Runs heavy table work in parallel, with no more at a time in this process than its cores and its heap allow. */
final class Workers {
    private static final long HEAP_PER_WORKER = 400L << 20;
    private static final int COUNT = (int) Math.max(
            1,
            Math.min(
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.getRuntime().maxMemory() / HEAP_PER_WORKER));
    private static final Semaphore RUNNING = new Semaphore(COUNT, true);

    private Workers() {}

    /** The results in the tasks' order. Also after a failure or an interrupt, no task is still running. */
    static <T> List<T> all(List<Callable<T>> tasks) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(
                COUNT,
                new ThreadFactoryBuilder()
                        .setNameFormat("table-worker-%d")
                        .setDaemon(true)
                        .build());
        try {
            List<Future<T>> futures =
                    tasks.stream().map(task -> threads.submit(() -> run(task))).toList();
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(cause);
            throw new IOException(cause.getMessage(), cause);
        } finally {
            stop(threads);
        }
    }

    static void stop(ExecutorService threads) {
        threads.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(threads);
    }

    /** Lets a long task end when its job does. */
    static void checkInterrupt() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
    }

    private static <T> T run(Callable<T> task) throws Exception {
        RUNNING.acquire();
        try {
            return task.call();
        } finally {
            RUNNING.release();
        }
    }
}
