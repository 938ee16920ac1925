package dev.lockstep.job.ledger;

import dev.lockstep.config.Table;
import dev.lockstep.model.Folders;
import dev.lockstep.model.StopException;
import dev.lockstep.reconcile.StateTables;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.state.api.OperatorIdentifier;
import org.apache.flink.util.FileUtils;

/** Reads and combines the metadata of savepoints and checkpoints. */
public final class Savepoints {
    private static final String METADATA = "_metadata";

    /** The operators of a table that can hold state. */
    private static final List<String> STATEFUL = List.of(StateTables.OPERATOR, "topic", "files", "kudu", "snapshots");

    private Savepoints() {}

    /** One spelling for a savepoint, so that two can be compared. */
    public static String folderOf(String location) throws IOException {
        Path path = new Path(location);
        Path folder = path.getName().equals(METADATA) ? path.getParent() : path;
        return folder.makeQualified(folder.getFileSystem()).toString().replaceFirst("^file:/+", "file:/");
    }

    /** Adds these tables' state to a savepoint. The State Processor API does that only from canonical savepoints. */
    public static void carryOver(List<Table> tables, Path from, Path to) throws IOException {
        Set<OperatorID> carried = tables.stream()
                .flatMap(table -> STATEFUL.stream().map(operator -> idOf(table, operator)))
                .collect(Collectors.toSet());
        CheckpointMetadata old = read(from);
        List<OperatorState> states = new ArrayList<>(read(to).getOperatorStates());
        old.getOperatorStates().stream()
                .filter(state -> carried.contains(state.getOperatorID()))
                .forEach(states::add);
        for (FileStatus file : Folders.list(from)) {
            if (!file.getPath().getName().equals(METADATA)) {
                FileUtils.copy(file.getPath(), new Path(to, file.getPath().getName()), false);
            }
        }
        try (FSDataOutputStream out =
                to.getFileSystem().create(new Path(to, METADATA), FileSystem.WriteMode.OVERWRITE)) {
            // RocksDB's incremental checkpoints rely on numbers that go on rising from the restored one.
            Checkpoints.storeCheckpointMetadata(new CheckpointMetadata(old.getCheckpointId(), states, List.of()), out);
            out.sync();
        }
    }

    static OperatorID idOf(Table table, String operator) {
        return OperatorIdentifier.forUid(table.uid(operator)).getOperatorId();
    }

    /** Flink gives the metadata its name last, when all else is written. */
    static boolean isComplete(Path folder) throws IOException {
        return folder.getFileSystem().exists(new Path(folder, METADATA));
    }

    static CheckpointMetadata read(Path folder) throws IOException {
        if (!isComplete(folder)) {
            throw new StopException("there is no savepoint or checkpoint at " + folder
                    + ". Name one with --from, or run: lockstep bootstrap PIPELINE");
        }
        try (DataInputStream stream = new DataInputStream(
                new BufferedInputStream(folder.getFileSystem().open(new Path(folder, METADATA))))) {
            return Checkpoints.loadCheckpointMetadata(stream, Savepoints.class.getClassLoader(), folder.toString());
        }
    }
}
