package dev.lockstep.job.sync;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Table;
import dev.lockstep.job.ledger.TableRecord;
import dev.lockstep.reconcile.Start;
import java.io.IOException;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * How one table enters a job.
 *
 * @param isNew whether it begins empty, without state
 * @param exact whether its sinks hold just what the restored state says
 */
record TableStart(Table table, TableRecord stored, boolean isNew, boolean exact) {
    Start forReconciler(Path attempts, int parallelism) {
        return new Attempts(
                stored.generation(),
                stored.layout(),
                !(table.changes() instanceof Changes.Snapshots),
                exact,
                new Path(attempts, table.name()),
                parallelism);
    }

    /**
     * Only a job's first attempt can be exact. Attempt numbers start again under a new job manager, so each subtask
     * leaves a mark instead.
     *
     * @param canReorder false for daily snapshots, which replay the same way each time
     */
    private record Attempts(
            String generation, long layout, boolean canReorder, boolean exact, Path marks, int parallelism)
            implements Start {
        @Override
        public boolean needsReplay(RuntimeContext context) throws IOException {
            if (!canReorder || !exact) {
                return canReorder;
            }
            TaskInfo task = context.getTaskInfo();
            Path mark = new Path(marks, String.valueOf(task.getIndexOfThisSubtask()));
            if (task.getNumberOfParallelSubtasks() != parallelism
                    || mark.getFileSystem().exists(mark)) {
                return true;
            }
            mark.getFileSystem().create(mark, FileSystem.WriteMode.OVERWRITE).close();
            return false;
        }
    }
}
