package dev.lockstep.source.snapshots;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Change;
import dev.lockstep.model.Stamp;
import dev.lockstep.source.scan.Leftovers;
import dev.lockstep.source.scan.RoundSource;
import java.io.IOException;
import java.time.LocalDate;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** The changes of a table with {@code changes.snapshots}: each day's rows, then a truncate of all older ones. */
public final class SnapshotChanges {
    private SnapshotChanges() {}

    /**
     * An unbounded stream, which restored state continues.
     *
     * @param loadedDay what a bootstrap read; without it the stream begins with the first day
     */
    public static DataStream<Change> stream(
            StreamExecutionEnvironment environment, Pipeline pipeline, Table table, @Nullable LocalDate loadedDay) {
        return RoundSource.stream(
                environment,
                table.uid("snapshots"),
                new SnapshotPlanner(
                        ((Changes.Snapshots) table.changes()).folder(),
                        table.schema(),
                        pipeline.timeZone(),
                        loadedDay,
                        new Leftovers(pipeline.workDir(), pipeline.elasticsearch(), table)));
    }

    /** What a day's rows carry. */
    public static Stamp stamp(Pipeline pipeline, LocalDate day) {
        return SnapshotRound.stamp(day, 0, pipeline.timeZone());
    }

    /** Refuses a day that would delete rows by mistake, as the stream does. Gives its number of rows. */
    public static long check(Table table, DayFolder folder, long rowsBefore) throws IOException {
        return Census.check(folder, folder.scan(), table.schema(), rowsBefore);
    }
}
