package dev.lockstep.job.setup;

import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The first rows of a scan, and those among them that cannot be read. */
final class RowSample {
    private static final int MAX_ROWS = 10_000;
    private static final long MAX_BYTES = 32 << 20;

    private final List<Row> rows = new ArrayList<>();
    private final List<DeadLetter> letters = new ArrayList<>();
    private long bytes;

    RowSample(List<ScanSplit> splits) throws IOException {
        for (int split = 0; split < splits.size() && !isFull(); split++) {
            try (RowReader reader = splits.get(split).open()) {
                boolean more = true;
                while (more && !isFull()) {
                    more = take(reader);
                }
            }
        }
    }

    List<Row> rows() {
        return rows;
    }

    List<DeadLetter> letters() {
        return letters;
    }

    private boolean take(RowReader reader) throws IOException {
        try {
            Row row = reader.next();
            if (row == null) {
                return false;
            }
            rows.add(row);
            bytes += row.bytes().length;
        } catch (BadRowException e) {
            letters.add(e.letter());
            bytes += e.letter().payload() == null ? 0 : e.letter().payload().length;
        }
        return true;
    }

    private boolean isFull() {
        return rows.size() + letters.size() >= MAX_ROWS || bytes >= MAX_BYTES;
    }
}
