package dev.lockstep.scan.kudu;

import dev.lockstep.config.KuduSettings;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;

/**
 * A tablet, or a range of its keys.
 *
 * @param token holds no credentials
 * @param time the snapshot's, in epoch milliseconds
 */
public record KuduSplit(KuduSettings settings, String table, String name, byte[] token, Schema wanted, long time)
        implements ScanSplit {
    @Override
    public long weight() {
        return 1;
    }

    @Override
    public KuduReader open() throws IOException {
        Connection connection = Connection.shared(settings);
        try {
            return new KuduReader(this, connection);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }
}
