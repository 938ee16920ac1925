package dev.lockstep.scan.index;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Row;
import java.io.Serializable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says what row a scan makes of each document. */
public interface DocumentRows extends Serializable {
    /** A function for one reader. It gives null to leave a document out, or throws {@link BadInputException}. */
    Function<StoredDocument, @Nullable Row> open();
}
