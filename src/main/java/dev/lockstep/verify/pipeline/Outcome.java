package dev.lockstep.verify.pipeline;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lockstep.verify.Summary;

/**
 * One comparison of a pipeline's table, with its source or with its index.
 *
 * @param inFlight keys that looked different because the running job was writing them
 * @param repaired differences that were mended; the summary tells how things were before
 * @param refused repairs that the index rejected, which are dead letters now
 */
public record Outcome(String table, @JsonUnwrapped Summary summary, long inFlight, long repaired, long refused) {
    public boolean endsEqual() {
        return summary.equal() || (repaired > 0 && refused == 0);
    }
}
