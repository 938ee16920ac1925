package dev.lockstep.format;

import com.google.common.primitives.Longs;
import dev.lockstep.model.Position;
import dev.lockstep.model.Stamp;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an event says of its source: Debezium's {@code source}, or the same fields added to a flat row. */
final class SourceBlock {
    private static final long UNKNOWN = -1;
    private static final Pattern SQL_SERVER_LSN = Pattern.compile("\\p{XDigit}{8}:\\p{XDigit}{8}:\\p{XDigit}{4}");
    private static final int SQL_SERVER_LSN_BYTES = 10;

    private @Nullable String connector;
    private @Nullable String server;
    private @Nullable String snapshot;
    private @Nullable String database;
    private @Nullable String schema;
    private @Nullable String table;
    private @Nullable String binlog;
    private @Nullable String commitLsn;
    private @Nullable String changeLsn;
    private long time = UNKNOWN;
    private long serverId;
    private long binlogOffset = UNKNOWN;
    private long lsn = UNKNOWN;
    private long serial;

    void readAll(Json json) throws IOException {
        if (json.isObject("source")) {
            for (String name = json.nextField(); name != null; name = json.nextField()) {
                read(name, json);
            }
        }
    }

    void read(String name, Json json) throws IOException {
        switch (name) {
            case "connector" -> connector = json.text();
            case "name" -> server = json.text();
            case "snapshot" -> snapshot = json.text();
            case "db", "database" -> database = json.text();
            case "schema" -> schema = json.text();
            case "table" -> table = json.text();
            case "file" -> binlog = json.text();
            case "commit_lsn" -> commitLsn = json.text();
            case "change_lsn" -> changeLsn = json.text();
            case "ts_ms" -> time = json.number(UNKNOWN);
            case "server_id" -> serverId = json.number(0);
            case "pos" -> binlogOffset = json.number(UNKNOWN);
            case "lsn" -> lsn = json.number(UNKNOWN);
            case "event_serial_no" -> serial = json.number(0);
            default -> json.skip();
        }
    }

    void setTime(long epochMillis) {
        time = epochMillis;
    }

    /** Whether the event names its table at all. */
    boolean namesTable() {
        return table != null;
    }

    /** Whether the event's table is {@code db.table}, {@code schema.table} or {@code db.schema.table}. */
    boolean isOf(String name) {
        return name.equalsIgnoreCase(table)
                || name.equalsIgnoreCase(database + "." + table)
                || name.equalsIgnoreCase(schema + "." + table)
                || name.equalsIgnoreCase(database + "." + schema + "." + table);
    }

    /** MySQL and MariaDB always send whole rows. Any other database may leave out large unchanged values. */
    boolean mayOmitValues() {
        return binlog == null && !"mysql".equals(connector) && !"mariadb".equals(connector);
    }

    Stamp stamp(Event event, @Nullable String operation) {
        boolean inSnapshot = "r".equals(operation) || (snapshot != null && !snapshot.equals("false"));
        Position position = "incremental".equals(snapshot) ? null : position(inSnapshot);
        return new Stamp(position, time > 0 ? time : event.time(), event.partition(), event.offset());
    }

    private @Nullable Position position(boolean inSnapshot) {
        if (binlog != null) {
            return binlogPosition(binlog, inSnapshot);
        }
        int log = String.valueOf(server).hashCode();
        if (lsn >= 0 && (connector == null || connector.equals("postgresql"))) {
            return new Position(log, 0, Longs.toByteArray(lsn), inSnapshot);
        }
        if (commitLsn != null && SQL_SERVER_LSN.matcher(commitLsn).matches()) {
            ByteBuffer offset = ByteBuffer.allocate(2 * SQL_SERVER_LSN_BYTES + Integer.BYTES);
            offset.put(lsnBytes(commitLsn));
            if (changeLsn != null && SQL_SERVER_LSN.matcher(changeLsn).matches()) {
                offset.put(lsnBytes(changeLsn)).putInt((int) serial);
            }
            return new Position(log, 0, offset.array(), inSnapshot);
        }
        return null;
    }

    /** {@code row} is left out: it goes backwards in a compressed binlog. */
    private @Nullable Position binlogPosition(String file, boolean inSnapshot) {
        int dot = file.lastIndexOf('.');
        Long number = Longs.tryParse(file.substring(dot + 1));
        if (dot < 0 || number == null || binlogOffset < 0) {
            return null;
        }
        byte[] offset = ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
                .putInt(number.intValue())
                .putLong(binlogOffset)
                .array();
        return new Position(file.substring(0, dot).hashCode(), (int) serverId, offset, inSnapshot);
    }

    private static byte[] lsnBytes(String lsn) {
        return HexFormat.of().parseHex(lsn.replace(":", ""));
    }
}
