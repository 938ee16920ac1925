package dev.lockstep.source.scan;

import dev.lockstep.scan.ScanSplit;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** Hands out splits on request, heaviest first, so that the readers end together. */
record BatchSource(List<ScanSplit> splits) implements PieceSource<Scanned, Void> {
    private static final String NO_CHECKPOINTS = "a scan runs in BATCH mode, which has no checkpoints";

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SplitEnumerator<Assignment<Scanned>, Void> createEnumerator(
            SplitEnumeratorContext<Assignment<Scanned>> context) {
        Queue<Assignment<Scanned>> waiting = new ArrayDeque<>();
        splits.stream()
                .sorted(Comparator.comparingLong(ScanSplit::weight).reversed())
                .forEachOrdered(split ->
                        waiting.add(new Assignment<>(String.valueOf(waiting.size()), new ScannedPiece(split))));
        return new Enumerator(context, waiting);
    }

    @Override
    public SplitEnumerator<Assignment<Scanned>, Void> restoreEnumerator(
            SplitEnumeratorContext<Assignment<Scanned>> context, Void checkpoint) {
        throw new UnsupportedOperationException(NO_CHECKPOINTS);
    }

    @Override
    public SimpleVersionedSerializer<Void> getEnumeratorCheckpointSerializer() {
        return new TransientSerializer<>();
    }

    private record Enumerator(SplitEnumeratorContext<Assignment<Scanned>> context, Queue<Assignment<Scanned>> waiting)
            implements SplitEnumerator<Assignment<Scanned>, Void> {
        @Override
        public void handleSplitRequest(int subtask, @Nullable String host) {
            if (!context.registeredReaders().containsKey(subtask)) {
                return;
            }
            if (waiting.isEmpty()) {
                context.signalNoMoreSplits(subtask);
            } else {
                context.assignSplit(waiting.remove(), subtask);
            }
        }

        /** A failed task's whole output is discarded, and Flink gives back all that it was ever assigned. */
        @Override
        public void addSplitsBack(List<Assignment<Scanned>> assignments, int subtask) {
            waiting.addAll(assignments);
        }

        @Override
        public Void snapshotState(long checkpointId) {
            throw new UnsupportedOperationException(NO_CHECKPOINTS);
        }

        @Override
        public void start() {}

        @Override
        public void addReader(int subtask) {}

        @Override
        public void close() {}
    }
}
