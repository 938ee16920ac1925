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
import java.util.Arrays;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.state.api.OperatorTransformation;
import org.apache.flink.state.api.StateBootstrapTransformation;
import org.apache.flink.state.api.output.operators.StateBootstrapWrapperOperator;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * The state that a {@link Reconciler} would have after a bootstrap's rows, as a part of a savepoint.
 *
 * <p>Flink sorts each record that is bound for a savepoint, and hands it from thread to thread. So a record is a pack of
 * keys and their states, under the key of their group.
 */
public final class LoadedState {
    private static final RowKeyFormat KEY = new RowKeyFormat();
    private static final KeyStateFormat STATE = new KeyStateFormat();

    private LoadedState() {}

    /** The rows are those that pass the filter, one for each key. */
    public static StateBootstrapTransformation<?> of(
            DataStream<Write> rows, Table table, Stamp stamp, String generation, long layout) {
        TypeInformation<Tuple2<RowKey, byte[]>> type =
                Types.TUPLE(KEY.typeInformation(), PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);
        return OperatorTransformation.bootstrapWith(rows.transform(
                        table.name() + " keys", type, new Packer(VersionColumn.of(table), stamp, layout)))
                .keyBy(pack -> pack.f0, KEY.typeInformation())
                .transform(
                        (time, folder) -> new StateBootstrapWrapperOperator<>(0, time, folder, new Loader(generation)));
    }

    private static final class Packer extends AbstractStreamOperator<Tuple2<RowKey, byte[]>>
            implements OneInputStreamOperator<Write, Tuple2<RowKey, byte[]>> {
        private static final long serialVersionUID = 1L;
        private static final int PACK_BYTES = 7 << 10;

        private final VersionColumn versions;
        private final Stamp stamp;
        private final long layout;
        private transient DataOutputSerializer[] packs;

        Packer(VersionColumn versions, Stamp stamp, long layout) {
            this.versions = versions;
            this.stamp = stamp;
            this.layout = layout;
            this.chainingStrategy = ChainingStrategy.ALWAYS;
        }

        @Override
        @Initializer
        public void open() {
            packs = new DataOutputSerializer[KeyGroups.COUNT];
            Arrays.setAll(packs, group -> new DataOutputSerializer(256));
        }

        @Override
        public void processElement(StreamRecord<Write> element) throws IOException {
            Write write = element.getValue();
            Order order = Ordering.after(Order.NONE, stamp, versions.of(write.row()), 0);
            Digest digest = Digest.of(requireNonNull(write.row()), layout);
            int group = KeyGroups.of(write.key());
            KEY.write(write.key(), packs[group]);
            STATE.write(new KeyState(Status.LIVE, order, digest, null, 0), packs[group]);
            if (packs[group].length() > PACK_BYTES) {
                send(group);
            }
        }

        /** A group without keys has a state of its own too. */
        @Override
        public void finish() {
            for (int group = 0; group < packs.length; group++) {
                send(group);
            }
        }

        private void send(int group) {
            output.collect(new StreamRecord<>(Tuple2.of(KeyGroups.KEYS.get(group), packs[group].getCopyOfBuffer())));
            packs[group].clear();
        }
    }

    private static final class Loader extends AbstractStreamOperator<Void>
            implements OneInputStreamOperator<Tuple2<RowKey, byte[]>, Void> {
        private static final long serialVersionUID = 1L;

        private final String generation;
        private transient ValueState<KeyState> live;
        private transient ValueState<GroupState> groups;

        Loader(String generation) {
            this.generation = generation;
        }

        @Override
        @Initializer
        public void open() {
            live = getKeyedStateStore().getState(StateTables.live());
            groups = getKeyedStateStore().getState(StateTables.groups());
        }

        @Override
        public void processElement(StreamRecord<Tuple2<RowKey, byte[]>> pack) throws IOException {
            groups.update(new GroupState(generation, false, Truncates.NONE));
            DataInputDeserializer entries = new DataInputDeserializer(pack.getValue().f1);
            while (entries.available() > 0) {
                setCurrentKey(KEY.read(entries));
                live.update(STATE.read(entries));
            }
        }
    }
}
