package dev.lockstep.source.scan;

import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The reading half of a source of pieces. */
interface PieceSource<T, S> extends Source<T, Assignment<T>, S> {
    @Override
    default SourceReader<T, Assignment<T>> createReader(SourceReaderContext context) {
        return new PieceReader<>(context);
    }

    @Override
    default SimpleVersionedSerializer<Assignment<T>> getSplitSerializer() {
        return new TransientSerializer<>();
    }
}
