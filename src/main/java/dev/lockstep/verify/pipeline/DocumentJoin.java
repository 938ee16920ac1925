package dev.lockstep.verify.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterators;
import dev.lockstep.filter.Filter;
import dev.lockstep.index.Target;
import dev.lockstep.job.Watcher;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.index.DocumentIds;
import dev.lockstep.scan.index.IndexScan;
import dev.lockstep.scan.table.TableScan;
import dev.lockstep.verify.JoinJob;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.Collector;

/** Joins a table with its index by {@code _id}, so that a document under a wrong id stands alone. */
final class DocumentJoin {
    private DocumentJoin() {}

    /** What becomes of each pair, in the job's tasks. */
    abstract static class Step extends KeyJoin.Joiner<Pair> {
        private static final long serialVersionUID = 1L;

        abstract void take(Pair pair, Collector<Pair> out) throws IOException;

        @Override
        public final void join(byte[] key, Iterator<Row> rows, Iterator<Row> documents, Collector<Pair> out)
                throws IOException {
            take(Pair.of(key, Iterators.getNext(rows, null), Iterators.getNext(documents, null)), out);
        }
    }

    /** Runs the job. The consumer gets what the step emits, and nothing before both sides are read to the end. */
    static JobExecutionResult run(
            String name,
            Path table,
            Found.Packer documents,
            List<JsonNode> queries,
            Step step,
            Watcher watcher,
            Consumer<Pair> consumer)
            throws Exception {
        Target target = documents.target();
        Schema schema = target.schema();
        // The table comes first: the index took all of a commit before the table did.
        List<ScanSplit> rows = new TableScan(table).splits(schema);
        List<ScanSplit> shards = new IndexScan(target.server(), target.name()).splits(documents, queries);
        JoinJob job = new JoinJob();
        KeyJoin.Input left = new KeyJoin.Input(
                job.read("table", rows, Filter.ALL), schema.size(), row -> DocumentIds.of(RowKey.of(schema, row)));
        KeyJoin.Input right = new KeyJoin.Input(
                job.read("index", shards, Filter.ALL), Found.LAYOUT.size(), packed -> new Found(packed).address());
        return job.collect(
                name, KeyJoin.of(name, left, right, step, new Pair.Format().typeInformation()), watcher, consumer);
    }
}
