package dev.lockstep.index;

import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.StopException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Writes a job's edits to its index and, while a reindex is building one, to the index's successor too. */
final class JobWriter implements Closeable {
    private final Target successor;
    private final Function<Target, BulkWriter> writerTo;
    private final BulkWriter toIndex;
    private final AtomicBoolean lookAgain = new AtomicBoolean(true);
    private @Nullable BulkWriter toSuccessor;

    JobWriter(Target target, ThrowingConsumer<DeadLetter, IOException> rejected, LongConsumer stalledMillis) {
        this.successor = target.successor(target.name(), null);
        this.writerTo = index -> new BulkWriter(index, Versioning.JOB, rejected, stalledMillis);
        this.toIndex = writerTo.apply(target);
    }

    /** A reindex relies on it: what is written after a checkpoint reaches a successor that existed before it. */
    void checkpointed() {
        lookAgain.set(true);
    }

    /** The successor comes first: if it takes the index's place meanwhile, the second write reaches it. */
    void write(Collection<Edit> edits) throws IOException {
        if (lookAgain.getAndSet(false) && toSuccessor == null && toIndex.finds(successor)) {
            LoggerFactory.getLogger(JobWriter.class).info("Also writing to {}, for a reindex", successor.writeAlias());
            toSuccessor = writerTo.apply(successor);
        }
        if (toSuccessor != null) {
            try {
                toSuccessor.write(edits);
            } catch (StopException e) {
                if (toIndex.finds(successor)) {
                    throw e;
                }
                toSuccessor.close();
                toSuccessor = null;
                lookAgain.set(true);
            }
        }
        toIndex.write(edits);
    }

    @Override
    public void close() throws IOException {
        try (toIndex) {
            if (toSuccessor != null) {
                toSuccessor.close();
            }
        }
    }
}
