package dev.lockstep.format;

/** Recognises, by their fields, Debezium's messages that change no row: heartbeats, transaction markers and DDL. */
final class OtherMessage {
    private boolean clock;
    private boolean moreThanClock;
    private boolean status;
    private boolean eventCount;
    private boolean schemaChange;

    void note(String field) {
        switch (field) {
            case "ts_ms", "ts_us", "ts_ns" -> {
                clock = true;
                return;
            }
            case "status" -> status = true;
            case "event_count" -> eventCount = true;
            case "ddl", "tableChanges" -> schemaChange = true;
            default -> {}
        }
        moreThanClock = true;
    }

    boolean isKnown() {
        return (clock && !moreThanClock) || (status && eventCount) || schemaChange;
    }
}
