package dev.lockstep.scan.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** @param query as JSON; none for all documents */
record ShardSplit(
        ElasticsearchSettings server,
        String index,
        int shard,
        @Nullable String query,
        DocumentRows rows) implements ScanSplit {
    @Override
    public String name() {
        return "index " + index + ", shard " + shard;
    }

    @Override
    public long weight() {
        return 1;
    }

    @Override
    public RowReader open() {
        Function<StoredDocument, @Nullable Row> toRow = rows.open();
        ShardSearch search = new ShardSearch(this);
        return new RowReader() {
            @Override
            public @Nullable Row next() throws IOException {
                for (StoredDocument document = search.next(); document != null; document = search.next()) {
                    Row row = convert(document, toRow);
                    if (row != null) {
                        return row;
                    }
                }
                return null;
            }

            @Override
            public void close() throws IOException {
                search.close();
            }
        };
    }

    private @Nullable Row convert(StoredDocument document, Function<StoredDocument, @Nullable Row> toRow) {
        try {
            return toRow.apply(document);
        } catch (BadInputException e) {
            throw new BadRowException(new DeadLetter(
                    DeadLetter.Kind.ROW,
                    e.reason(),
                    "index " + index + ", document " + document.id(),
                    document.id().getBytes(UTF_8),
                    document.source(),
                    System.currentTimeMillis()));
        }
    }
}
