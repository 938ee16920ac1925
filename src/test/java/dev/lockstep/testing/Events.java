package dev.lockstep.testing;

/** Debezium events of a table whose key is {@code id}. Single quotes stand for double ones. */
public final class Events {
    public static final long TIME = 1_780_000_000_000L;

    private Events() {}

    public static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    public static String key(String id) {
        return json("{'id':'" + id + "'}");
    }

    public static String upsert(long position, String id, String value) {
        return row(position, "'id':'" + id + "','v':'" + value + "'");
    }

    public static String row(long position, String fields) {
        return mysql("u", position, TIME, "null", "{" + fields + "}");
    }

    public static String delete(long position, String id) {
        return mysql("d", position, TIME, key(id), "null");
    }

    public static String truncate(long position) {
        return mysql("t", position, TIME, "null", "null");
    }

    public static String mysql(String operation, long position, long time, String before, String after) {
        return envelope(
                operation,
                "'connector':'mysql','db':'shop','table':'t','server_id':1,'file':'binlog.000007','pos':" + position
                        + ",'ts_ms':" + time,
                before,
                after);
    }

    public static String postgres(long lsn, String fields) {
        return envelope("u", "'connector':'postgresql','lsn':" + lsn + ",'ts_ms':" + TIME, "null", "{" + fields + "}");
    }

    public static String envelope(String operation, String source, String before, String after) {
        return json(
                "{'before':" + before + ",'after':" + after + ",'source':{" + source + "},'op':'" + operation + "'}");
    }
}
