package dev.lockstep.source.scan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;

/** Asks for one piece at a time and reports its end. It keeps no state: the enumerator knows what is unfinished. */
@SuppressWarnings("try") // Flink declares that close throws Exception.
final class PieceReader<T> extends SingleThreadMultiplexSourceReaderBase<T, T, Assignment<T>, Assignment<T>> {
    private final Set<String> expired;

    PieceReader(SourceReaderContext context) {
        this(context, ConcurrentHashMap.newKeySet());
    }

    private PieceReader(SourceReaderContext context, Set<String> expired) {
        super(
                () -> new PieceFetcher<>(expired::add),
                (record, output, assignment) -> output.collect(record),
                context.getConfiguration(),
                context);
        this.expired = expired;
    }

    @Override
    public void start() {
        context.sendSplitRequest();
    }

    @Override
    protected void onSplitFinished(Map<String, Assignment<T>> finished) {
        for (String splitId : finished.keySet()) {
            context.sendSourceEventToCoordinator(new PieceEnded(splitId, expired.remove(splitId)));
        }
        context.sendSplitRequest();
    }

    @Override
    public List<Assignment<T>> snapshotState(long checkpointId) {
        return List.of();
    }

    @Override
    protected Assignment<T> initializedState(Assignment<T> assignment) {
        return assignment;
    }

    @Override
    protected Assignment<T> toSplitType(String splitId, Assignment<T> assignment) {
        return assignment;
    }
}
