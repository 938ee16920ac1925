package dev.lockstep.demo.events;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** The schemas that Kafka Connect's JSON converter repeats in every record. */
final class ConnectSchemas {
    private static final List<String> SOURCE = Words.of("""
            version:string connector:string name:string ts_ms:int64 snapshot:string db:string sequence:string
            ts_us:int64 ts_ns:int64 table:string server_id:int64 gtid:string file:string pos:int64 row:int32
            thread:int64 query:string""").all();
    private static final List<String> TRANSACTION =
            List.of("id:string", "total_order:int64", "data_collection_order:int64");

    private ConnectSchemas() {}

    static String key(SampleTable table) {
        return struct(name(table, "Key"), columns(table).subList(0, 1)).toString();
    }

    static String envelope(SampleTable table) {
        ObjectNode envelope =
                struct(name(table, "Envelope"), List.of("op:string", "ts_ms:int64", "ts_us:int64", "ts_ns:int64"));
        envelope.withArray("fields")
                .insert(0, struct(name(table, "Value"), columns(table)).put("field", "before"))
                .insert(1, struct(name(table, "Value"), columns(table)).put("field", "after"))
                .insert(2, struct("io.debezium.connector.mysql.Source", SOURCE).put("field", "source"))
                .insert(3, struct("event.block", TRANSACTION).put("field", "transaction"));
        return envelope.toString();
    }

    private static List<String> columns(SampleTable table) {
        List<String> fields = new ArrayList<>();
        for (String column : table.columns()) {
            fields.add(column + (table.isBigint(fields.size()) ? ":int64" : ":string"));
        }
        return fields;
    }

    private static String name(SampleTable table, String part) {
        return String.join(".", EventWriter.SERVER, table.database(), table.tableName(), part);
    }

    private static ObjectNode struct(String name, List<String> fields) {
        ObjectNode struct = JsonNodeFactory.instance.objectNode().put("type", "struct");
        for (String field : fields) {
            String[] nameAndType = field.split(":", 2);
            struct.withArray("fields")
                    .addObject()
                    .put("type", nameAndType[1])
                    .put("optional", true)
                    .put("field", nameAndType[0]);
        }
        return struct.put("optional", true).put("name", name);
    }
}
