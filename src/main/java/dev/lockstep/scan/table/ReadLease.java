package dev.lockstep.scan.table;

import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.UUID;
import org.apache.paimon.consumer.Consumer;
import org.slf4j.LoggerFactory;

/** Keeps a snapshot's files while a long scan reads them, by a Paimon consumer record. A short scan writes none. */
public final class ReadLease implements Serializable {
    /** A lease that is not renewed lapses after this time. */
    public static final Duration TERM = Duration.ofMinutes(30);

    private static final long serialVersionUID = 1L;
    private static final Duration RENEW_EVERY = Duration.ofMinutes(1);

    private final String id = "scan-" + UUID.randomUUID();
    private final long snapshot;
    private long renewed;

    public ReadLease(long snapshot, long pinnedAt) {
        this.snapshot = snapshot;
        this.renewed = pinnedAt;
    }

    public void renewIfDue(StoredTable table) {
        long now = System.currentTimeMillis();
        if (now - renewed < RENEW_EVERY.toMillis()) {
            return;
        }
        renewed = now;
        try {
            table.paimon().consumerManager().resetConsumer(id, new Consumer(snapshot));
        } catch (UncheckedIOException e) {
            // A reader without the right to write goes on, and fails only if a file does expire.
            LoggerFactory.getLogger(ReadLease.class)
                    .warn("Cannot keep the files of {} for this scan", table.folder(), e);
        }
    }
}
