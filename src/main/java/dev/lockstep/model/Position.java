package dev.lockstep.model;

import com.google.common.primitives.Longs;
import java.io.Serializable;
import java.util.Arrays;

/**
 * A place in a source's log.
 *
 * @param log a hash of the log's name
 * @param server MySQL's {@code server_id}; 0, which snapshot rows and other sources have, matches any
 * @param offset compares as unsigned bytes
 * @param snapshot whether this is only where a Debezium snapshot began
 */
public record Position(int log, int server, byte[] offset, boolean snapshot) implements Serializable {
    /** A position in a log that counts with one number, which is not negative. */
    public static Position of(String log, long offset) {
        return new Position(log.hashCode(), 0, Longs.toByteArray(offset), false);
    }

    public boolean inSameLog(Position other) {
        return log == other.log && (server == other.server || server == 0 || other.server == 0);
    }

    /** Whether this is provably earlier. Positions in different logs prove nothing. */
    public boolean isBefore(Position other) {
        return inSameLog(other) && Arrays.compareUnsigned(offset, other.offset) < 0;
    }
}
