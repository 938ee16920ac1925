package dev.lockstep.reconcile;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Table;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.RowKeyFormat;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.Write;
import dev.lockstep.reconcile.KeyState.Digest;
import dev.lockstep.reconcile.KeyState.Order;
import dev.lockstep.reconcile.KeyState.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.state.api.OperatorTransformation;
import org.apache.flink.state.api.StateBootstrapTransformation;
import org.apache.flink.state.api.functions.KeyedStateBootstrapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The state that a {@link Reconciler} would have after a bootstrap's rows, as a part of a savepoint. */
public final class LoadedState {
    private LoadedState() {}

    /** The rows are those that pass the filter, one for each key. */
    public static StateBootstrapTransformation<?> of(
            DataStream<Write> rows, Table table, Stamp stamp, String generation, long layout) {
        TypeInformation<Tuple2<RowKey, KeyState>> type =
                Types.TUPLE(new RowKeyFormat().typeInformation(), new KeyStateFormat().typeInformation());
        VersionColumn versions = VersionColumn.of(table);
        DataStream<Tuple2<RowKey, KeyState>> keys = rows.map(
                        write -> {
                            Order order = Ordering.after(Order.NONE, stamp, versions.of(write.row()), 0);
                            Digest digest = Digest.of(requireNonNull(write.row()), layout);
                            return Tuple2.of(write.key(), new KeyState(Status.LIVE, order, digest, null, 0));
                        },
                        type)
                .name(table.name() + " keys");
        List<Tuple2<RowKey, KeyState>> groups = new ArrayList<>();
        KeyGroups.KEYS.forEach(group -> groups.add(Tuple2.of(group, KeyState.UNKNOWN)));
        return OperatorTransformation.bootstrapWith(
                        keys.union(rows.getExecutionEnvironment().fromData(groups, type)))
                .keyBy(entry -> entry.f0, new RowKeyFormat().typeInformation())
                .transform(new Loader(generation));
    }

    private static final class Loader extends KeyedStateBootstrapFunction<RowKey, Tuple2<RowKey, KeyState>> {
        private static final long serialVersionUID = 1L;

        private final String generation;
        private transient ValueState<KeyState> live;
        private transient ValueState<GroupState> groups;

        Loader(String generation) {
            this.generation = generation;
        }

        @Override
        @Initializer
        public void open(OpenContext context) {
            live = getRuntimeContext().getState(StateTables.live());
            groups = getRuntimeContext().getState(StateTables.groups());
        }

        @Override
        public void processElement(Tuple2<RowKey, KeyState> entry, Context context) throws IOException {
            if (entry.f1.holdsRow()) {
                live.update(entry.f1);
            } else {
                groups.update(new GroupState(generation, false, Truncates.NONE));
            }
        }
    }
}
