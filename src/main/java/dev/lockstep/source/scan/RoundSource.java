package dev.lockstep.source.scan;

import dev.lockstep.model.Change;
import dev.lockstep.model.ChangeFormat;
import java.io.IOException;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.InstantiationUtil;

/**
 * An unbounded source that reads one round after another, each in parallel. Nothing of a round is emitted before a
 * completed checkpoint holds its description and all of the round before. So a round costs one checkpoint, and one
 * more if it ends with a truncate. Checkpoints have to be aligned.
 */
public final class RoundSource<R> implements PieceSource<Change, RoundState<R>> {
    private static final long serialVersionUID = 1L;

    private final RoundPlanner<R> planner;

    private RoundSource(RoundPlanner<R> planner) {
        this.planner = planner;
    }

    public static <R> DataStream<Change> stream(
            StreamExecutionEnvironment environment, String uid, RoundPlanner<R> planner) {
        return environment
                .fromSource(
                        new RoundSource<>(planner),
                        WatermarkStrategy.noWatermarks(),
                        uid,
                        new ChangeFormat().typeInformation())
                .uid(uid);
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SplitEnumerator<Assignment<Change>, RoundState<R>> createEnumerator(
            SplitEnumeratorContext<Assignment<Change>> context) throws IOException, ClassNotFoundException {
        return restoreEnumerator(context, new RoundState<>(planner.beginning(), RoundState.Stage.DONE, Set.of()));
    }

    @Override
    public SplitEnumerator<Assignment<Change>, RoundState<R>> restoreEnumerator(
            SplitEnumeratorContext<Assignment<Change>> context, RoundState<R> state)
            throws IOException, ClassNotFoundException {
        // This source outlives its enumerators, each of which closes its planner.
        return new RoundEnumerator<>(context, InstantiationUtil.clone(planner), state);
    }

    @Override
    public SimpleVersionedSerializer<RoundState<R>> getEnumeratorCheckpointSerializer() {
        return new RoundState.Serializer<>(planner.format());
    }
}
