package dev.lockstep.lake;

import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.io.DataInputDeserializer;
import org.apache.paimon.io.DataOutputSerializer;
import org.apache.paimon.manifest.ManifestCommittable;
import org.apache.paimon.operation.FileStoreCommit;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageSerializer;

/**
 * Commits to a table. Paimon detects a concurrent commit by a rename that fails, and neither an object store nor Flink's
 * local file system gives it that. So writes and compactions commit in one process, one at a time.
 */
final class Commits {
    private static final Map<Path, Object> LOCKS = new ConcurrentHashMap<>();

    private Commits() {}

    static byte[] serialize(List<CommitMessage> changes) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(1024);
        new CommitMessageSerializer().serializeList(changes, out);
        return out.getCopyOfBuffer();
    }

    static List<CommitMessage> deserialize(byte[] changes) throws IOException {
        return new CommitMessageSerializer()
                .deserializeList(CommitMessageSerializer.CURRENT_VERSION, new DataInputDeserializer(changes));
    }

    static void commit(StoredTable table, List<CommitMessage> changes) {
        ManifestCommittable committable = new ManifestCommittable(0);
        changes.forEach(committable::addFileCommittable);
        synchronized (LOCKS.computeIfAbsent(table.folder(), folder -> new Object())) {
            // Paimon takes a commit for done when it finds its user and identifier, so each has a user of its own.
            try (FileStoreCommit commit =
                    table.store().newCommit(UUID.randomUUID().toString(), table.paimon())) {
                commit.commit(committable, false);
            }
        }
    }
}
