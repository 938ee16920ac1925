package dev.lockstep.scan.kudu;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import java.io.IOException;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.KuduScanToken;
import org.apache.kudu.client.KuduScanner;
import org.apache.kudu.client.RowResult;
import org.apache.kudu.client.RowResultIterator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Streams the rows of one {@link KuduSplit}. */
public final class KuduReader implements RowReader {
    /** A scanner expires after a minute without a call, and back-pressure can last longer. */
    private static final int KEEP_ALIVE_MILLIS = 15_000;

    private final KuduSplit split;
    private final Connection connection;
    private final KuduScanner scanner;
    private final KuduRows rows;
    private RowResultIterator batch = RowResultIterator.empty();
    private boolean started;
    private boolean deleted;

    KuduReader(KuduSplit split, Connection connection) throws IOException {
        this.split = split;
        this.connection = connection;
        try {
            this.scanner = KuduScanToken.deserializeIntoScanner(split.token(), connection.client());
        } catch (KuduException e) {
            throw explained(e);
        }
        this.rows = new KuduRows(split.wanted(), scanner.getProjectionSchema());
        scanner.setReuseRowResult(true);
    }

    @Override
    public @Nullable Row next() throws IOException {
        while (!batch.hasNext()) {
            if (!scanner.hasMoreRows()) {
                return null;
            }
            fetch();
        }
        RowResult row = batch.next();
        deleted = KuduRows.isDeleted(row);
        try {
            return rows.convert(row);
        } catch (BadInputException e) {
            String origin = "kudu:" + split.table() + " " + rows.describeKey(row);
            throw new BadRowException(new DeadLetter(
                    DeadLetter.Kind.ROW,
                    String.valueOf(e.getMessage()),
                    origin,
                    rows.keyOf(row),
                    (deleted ? origin : row.rowToString()).getBytes(UTF_8),
                    split.time()));
        }
    }

    /** Whether the last row of a diff scan was a deleted one, of which only the key is set. */
    public boolean wasDeleted() {
        return deleted;
    }

    @Override
    public void close() throws IOException {
        try (connection) {
            scanner.stopKeepAlivePeriodically();
            scanner.close();
        } catch (KuduException e) {
            LoggerFactory.getLogger(KuduReader.class).info("A scanner is left to expire: {}", e.getMessage());
        }
    }

    private void fetch() throws IOException {
        try {
            batch = scanner.nextRows();
        } catch (KuduException e) {
            throw explained(e);
        }
        if (!started) {
            started = true;
            scanner.startKeepAlivePeriodically(KEEP_ALIVE_MILLIS);
        }
    }

    private IOException explained(KuduException failure) {
        // The client keeps no error code for this.
        if (String.valueOf(failure.getMessage()).contains("ancient history mark")) {
            return SnapshotLostException.expired(split.table());
        }
        return new IOException("cannot read Kudu table " + split.table() + ": " + failure.getMessage(), failure);
    }
}
