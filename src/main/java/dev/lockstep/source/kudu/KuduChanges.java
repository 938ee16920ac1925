package dev.lockstep.source.kudu;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Change;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.scan.kudu.KuduSnapshot;
import dev.lockstep.source.scan.Leftovers;
import dev.lockstep.source.scan.RoundSource;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** The changes of a table with {@code changes.kudu}, from diff scans. */
public final class KuduChanges {
    private KuduChanges() {}

    /**
     * An unbounded stream, which restored state continues.
     *
     * @param loaded what a bootstrap read; without it the stream begins with every row
     * @param rewinds how often a job has gone back to an older savepoint. A rise leads to a rescan, because a window
     *     does not show a row that came and went within it, and the sinks may hold that row
     */
    public static DataStream<Change> stream(
            StreamExecutionEnvironment environment,
            Pipeline pipeline,
            Table table,
            @Nullable KuduSnapshot loaded,
            int rewinds) {
        Leftovers leftovers = new Leftovers(pipeline.workDir(), pipeline.elasticsearch(), table);
        return RoundSource.stream(
                environment, table.uid("kudu"), new KuduPlanner(scan(pipeline, table), leftovers, loaded, rewinds));
    }

    /** Refuses a table that cannot be followed, before anything is written. */
    public static void check(Pipeline pipeline, Table table) throws IOException {
        KuduScan scan = scan(pipeline, table);
        requirePrimaryKey(scan, table);
        scan.requireColumns(table.schema());
    }

    static void requirePrimaryKey(KuduScan scan, Table table) throws IOException {
        Schema kudu = scan.schema();
        List<String> key =
                table.schema().keySources().stream().map(table.schema()::name).toList();
        if (!Set.copyOf(key.stream().map(kudu::indexOf).toList()).equals(Set.copyOf(kudu.key()))) {
            throw new UsageException("tables." + table.name() + ".key: " + key
                    + " is not the primary key of Kudu table "
                    + scan.table() + ", " + kudu.keyNames() + ". Kudu tells nothing else of a deleted row, so use that"
                    + " key, or leave the key out");
        }
    }

    private static KuduScan scan(Pipeline pipeline, Table table) {
        return new KuduScan(requireNonNull(pipeline.kudu()), ((Changes.Kudu) table.changes()).table());
    }
}
