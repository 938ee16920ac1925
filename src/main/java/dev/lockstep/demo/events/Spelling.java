package dev.lockstep.demo.events;

/** How events are written. */
public enum Spelling {
    DEBEZIUM("debezium"),
    DEBEZIUM_WITH_SCHEMA("debezium"),
    /** ExtractNewRecordState, rewriting deletes and adding the log position. */
    FLAT("flat"),
    CANAL("canal"),
    MAXWELL("maxwell");

    private final String format;

    Spelling(String format) {
        this.format = format;
    }

    /** The value of {@code changes.format} that reads it. */
    public String format() {
        return format;
    }

    boolean hasTombstones() {
        return this != CANAL && this != MAXWELL;
    }
}
