package dev.lockstep.index;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import java.io.IOException;
import org.apache.flink.util.function.FunctionWithException;

/** What a command does with a table's index before and after its job. The table has to have one. */
public final class Indexes {
    private Indexes() {}

    public static boolean exists(Pipeline pipeline, Table table) throws IOException {
        return with(pipeline, table, index -> index.describe().isPresent());
    }

    /** Makes the index ready for writes, as {@link Index#prepare} does, and tells whether it had to be created. */
    public static boolean prepare(Pipeline pipeline, Table table) throws IOException {
        return with(pipeline, table, Index::prepare);
    }

    /** Sets a prepared index up for a load, until {@link #finishLoad} or the next {@link #prepare}. */
    public static void startLoad(Pipeline pipeline, Table table) throws IOException {
        try (Index index = new Index(Target.of(pipeline, table))) {
            index.startLoad();
        }
    }

    /** Restores the settings. The last documents may not be searchable before {@link #refresh}. */
    public static void finishLoad(Pipeline pipeline, Table table) throws IOException {
        try (Index index = new Index(Target.of(pipeline, table))) {
            index.restoreSettings();
        }
    }

    public static void refresh(Pipeline pipeline, Table table) throws IOException {
        try (Index index = new Index(Target.of(pipeline, table))) {
            index.refresh();
        }
    }

    private static boolean with(
            Pipeline pipeline, Table table, FunctionWithException<Index, Boolean, IOException> action)
            throws IOException {
        try (Index index = new Index(Target.of(pipeline, table))) {
            return action.apply(index);
        }
    }
}
