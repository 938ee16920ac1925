package dev.lockstep.source.kudu;

import dev.lockstep.model.WireFormat;
import dev.lockstep.scan.kudu.KuduSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;

/** Version 1: kind, since, the snapshot's text, rewinds, columns. */
public record KuduRoundFormat() implements WireFormat<KuduRound> {
    @Override
    public Class<KuduRound> type() {
        return KuduRound.class;
    }

    @Override
    public void write(KuduRound round, DataOutputView out) throws IOException {
        out.writeUTF(round.kind().name());
        out.writeLong(round.since());
        StringValue.writeString(round.end().text(), out);
        out.writeInt(round.rewinds());
        out.writeInt(round.columns().size());
        for (String column : round.columns()) {
            out.writeUTF(column);
        }
    }

    @Override
    public KuduRound read(DataInputView in) throws IOException {
        KuduRound.Kind kind = KuduRound.Kind.valueOf(in.readUTF());
        long since = in.readLong();
        KuduSnapshot end = KuduSnapshot.parse(StringValue.readString(in));
        int rewinds = in.readInt();
        List<String> columns = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            columns.add(in.readUTF());
        }
        return new KuduRound(kind, since, end, columns, rewinds);
    }
}
