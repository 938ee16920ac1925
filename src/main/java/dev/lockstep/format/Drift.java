package dev.lockstep.format;

import dev.lockstep.model.Change;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Tells once of each field that is no column, and of each column that a row lacks. */
final class Drift implements Cells.OtherField {
    private static final int MAX_REPORTED = 1000;

    private final Schema schema;
    private final Set<String> reported = new HashSet<>();
    private final List<String> unlisted = new ArrayList<>();

    Drift(Schema schema) {
        this.schema = schema;
    }

    /** Forgets the fields of an event that turned out to be no row of this table. */
    void startEvent() {
        unlisted.clear();
    }

    @Override
    public void read(String name, Json json) throws IOException {
        if (!reported.contains(name) && reported.size() + unlisted.size() < MAX_REPORTED) {
            unlisted.add(name);
        }
        json.skip();
    }

    void report(Cells row, Consumer<Change> out) {
        for (String field : unlisted) {
            if (reported.add(field)) {
                out.accept(new Change.Notice(Change.Notice.Kind.UNLISTED_FIELD, field));
            }
        }
        for (int column = 0; column < schema.size(); column++) {
            if (!row.has(column) && !schema.isComputed(column) && reported.add(schema.name(column))) {
                out.accept(new Change.Notice(Change.Notice.Kind.MISSING_FIELD, schema.name(column)));
            }
        }
    }
}
