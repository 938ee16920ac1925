package dev.lockstep.model;

import org.apache.flink.metrics.MetricGroup;

/** What is measured for each table. Reporters show these as {@code lockstep.table.<table>.<label>}. */
public enum Metric {
    EVENTS("events"),
    STALE("stale"),
    UNCHANGED("unchanged"),
    UPSERTS("upserts"),
    DELETES("deletes"),
    DEAD_LETTERS("deadLetters"),
    /** Milliseconds between the newest change's source time and its arrival. */
    SOURCE_LAG("sourceLagMs"),
    /** Milliseconds between the source time of the last bulk's oldest change and the index's answer. */
    INDEX_DELAY("indexDelayMs"),
    /** Milliseconds for which the index has not taken the bulk in flight; 0 when all is well. */
    INDEX_STALLED("indexStalledMs"),
    /** Milliseconds since the plain snapshot was last known to match the table. */
    SNAPSHOT_AGE("snapshotAgeMs"),
    /** Fields of events that are no column of the pipeline. */
    UNLISTED_FIELDS("unlistedFields"),
    /** Key groups that have applied all input that existed when the job started. */
    CAUGHT_UP("caughtUp");

    /** Begins the name of an accumulator that is itself a message for the user. */
    public static final String NOTICE = "/notice/";

    private final String label;

    Metric(String label) {
        this.label = label;
    }

    public static MetricGroup group(MetricGroup operator, String table) {
        return operator.addGroup("lockstep").addGroup("table", table);
    }

    public String label() {
        return label;
    }

    /** How the names of the accumulators begin that the subtasks keep for this metric. */
    public String accumulatorPrefix(String table) {
        return table + "/" + label + "/";
    }
}
