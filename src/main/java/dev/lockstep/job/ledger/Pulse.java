package dev.lockstep.job.ledger;

/**
 * A running job's sign of life. Times are epoch milliseconds.
 *
 * @param checkpoint the number of the last completed one, or 0
 * @param checkpointBegan the table holds every write that was made before this time
 */
public record Pulse(String jobId, long time, long checkpoint, long checkpointBegan, boolean ended) {}
