package dev.lockstep.source.events;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Table;
import dev.lockstep.model.Change;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** A watched folder of event files. One reader keeps their order, so there is nothing to enumerate. */
public record FolderSource(Table table, Changes.Files files, boolean newTable)
        implements Source<Change, FolderProgress, FolderProgress> {
    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Change, FolderProgress> createReader(SourceReaderContext context) {
        return new FolderReader(new Path(files.folder()), new EventFeed(table, files.events(), newTable));
    }

    @Override
    public SplitEnumerator<FolderProgress, FolderProgress> createEnumerator(
            SplitEnumeratorContext<FolderProgress> context) {
        return new Idle();
    }

    @Override
    public SplitEnumerator<FolderProgress, FolderProgress> restoreEnumerator(
            SplitEnumeratorContext<FolderProgress> context, FolderProgress nothing) {
        return new Idle();
    }

    @Override
    public SimpleVersionedSerializer<FolderProgress> getSplitSerializer() {
        return new FolderProgress.Serializer();
    }

    @Override
    public SimpleVersionedSerializer<FolderProgress> getEnumeratorCheckpointSerializer() {
        return new FolderProgress.Serializer();
    }

    private static final class Idle implements SplitEnumerator<FolderProgress, FolderProgress> {
        @Override
        public void start() {}

        @Override
        public void handleSplitRequest(int subtask, @Nullable String host) {}

        @Override
        public void addSplitsBack(List<FolderProgress> splits, int subtask) {}

        @Override
        public void addReader(int subtask) {}

        @Override
        public FolderProgress snapshotState(long checkpointId) {
            return new FolderProgress(Map.of());
        }

        @Override
        public void close() {}
    }
}
