package dev.lockstep.scan.kudu;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.model.Position;
import dev.lockstep.model.Stamp;
import java.io.Serializable;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kudu.util.HybridTimeUtil;

/**
 * A Kudu table at one moment. Dropping a range partition, the table or a column changes rows without a trace in a diff
 * scan, so the ids that would show it are kept too. Savepoints hold {@link #text}, and with it these names.
 *
 * @param timestamp Kudu's hybrid time
 * @param columnIds by name in lower case
 */
public record KuduSnapshot(long timestamp, Set<String> tablets, Map<String, Integer> columnIds)
        implements Serializable {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static KuduSnapshot parse(String text) {
        try {
            return JSON.readValue(text, KuduSnapshot.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("not the record of a Kudu snapshot", e);
        }
    }

    public String text() {
        return JSON.valueToTree(this).toString();
    }

    /** The stamp of every row read at this snapshot; Kudu tells no row's own commit time. */
    public Stamp stamp() {
        return stamp(timestamp);
    }

    public static Stamp stamp(long timestamp) {
        return new Stamp(
                Position.of("kudu", timestamp), HybridTimeUtil.HTTimestampToPhysicalAndLogical(timestamp)[0] / 1000, 0);
    }

    public KuduSnapshot withTimestamp(long other) {
        return new KuduSnapshot(other, tablets, columnIds);
    }

    /** Whether a diff scan from the earlier snapshot shows every change to these columns. */
    public boolean continues(KuduSnapshot earlier, Iterable<String> columns) {
        for (String column : columns) {
            String name = column.toLowerCase(Locale.ROOT);
            if (!Objects.equals(columnIds.get(name), earlier.columnIds.get(name))) {
                return false;
            }
        }
        return tablets.containsAll(earlier.tablets);
    }
}
