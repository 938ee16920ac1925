package dev.lockstep.job.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.model.ColumnType;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The column types that events declare. */
final class DeclaredTypes {
    private static final Pattern MYSQL =
            Pattern.compile("(\\w+)(?:\\((\\d{1,3})(?:, ?(\\d{1,3}))?\\))?(.*)", Pattern.DOTALL);

    private DeclaredTypes() {}

    static Optional<Typed> of(EventTree event, String column) {
        JsonNode mysql = event.payload().path("mysqlType").path(column);
        return mysql.isTextual()
                ? Optional.of(ofMysql(mysql.asText().toLowerCase(Locale.ROOT)))
                : event.fields()
                        .valueStream()
                        .filter(field -> field.path("field").asText().equals(column))
                        .findFirst()
                        .map(DeclaredTypes::ofConnect);
    }

    private static Typed ofConnect(JsonNode field) {
        String name = field.path("name").asText();
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "Date", "IsoDate" -> Typed.known("date");
            case "Time", "MicroTime", "NanoTime" -> Typed.known("time");
            case "Timestamp" -> Typed.known("timestamp(3)");
            case "MicroTimestamp" -> Typed.known("timestamp(6)");
            case "NanoTimestamp" -> Typed.known("timestamp(9)");
            case "ZonedTimestamp" -> Typed.known("timestamptz(6)");
            case "Decimal" ->
                Typed.decimal(
                        field.at("/parameters/connect.decimal.precision").asInt(ColumnType.MAX_DECIMAL_PRECISION),
                        field.at("/parameters/scale").asInt());
            case "VariableScaleDecimal" -> Typed.guessed("decimal(38,10)", "the source sets no precision or scale");
            default -> ofPlainConnect(field.path("type").asText());
        };
    }

    /** The JSON converter spells floats in two ways. Arrays, maps and structs are kept as their JSON. */
    private static Typed ofPlainConnect(String type) {
        return Typed.known(
                switch (type) {
                    case "int8", "int16", "int32" -> "int";
                    case "int64" -> "bigint";
                    case "float", "float32" -> "float";
                    case "double", "float64" -> "double";
                    case "boolean", "bytes" -> type;
                    default -> "string";
                });
    }

    private static Typed ofMysql(String spelling) {
        Matcher parts = MYSQL.matcher(spelling);
        if (!parts.matches()) {
            return Typed.known("string");
        }
        boolean unsigned = parts.group(4).contains("unsigned");
        return switch (parts.group(1)) {
            case "tinyint", "smallint", "mediumint", "year" -> Typed.known("int");
            case "int", "integer" -> Typed.known(unsigned ? "bigint" : "int");
            case "bigint" -> Typed.known(unsigned ? "decimal(20,0)" : "bigint");
            case "float", "double", "date" -> Typed.known(parts.group(1));
            case "decimal", "numeric" ->
                parts.group(2) == null
                        ? Typed.guessed("decimal(38,10)", "the events give no precision or scale")
                        : Typed.decimal(
                                Integer.parseInt(parts.group(2)),
                                parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
            case "datetime", "timestamp" -> Typed.known("timestamp(6)");
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> Typed.known("bytes");
            default -> Typed.known("string");
        };
    }
}
