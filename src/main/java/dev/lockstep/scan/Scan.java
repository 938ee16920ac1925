package dev.lockstep.scan;

import dev.lockstep.model.Column;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.List;

/** A bounded table, wherever it is kept, that can be read in parallel. */
public interface Scan {
    /** The columns that the table itself declares. Text without types has strings. */
    List<Column> columns() throws IOException;

    /** The pieces that together give every row, with just the wanted columns, found by name, in the wanted types. */
    List<ScanSplit> splits(Schema wanted) throws IOException;
}
