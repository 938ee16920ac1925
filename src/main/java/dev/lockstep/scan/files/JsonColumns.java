package dev.lockstep.scan.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The columns that sampled JSON objects suggest. No number is given a type that would round it. */
public final class JsonColumns {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final int MAX_COLUMNS = 10_000;

    /** More digits after the point are those of a binary fraction, whose scale has no bound. */
    private static final int MAX_STEADY_SCALE = 12;

    private static final ColumnType ROOMY = new ColumnType(Kind.DECIMAL, ColumnType.MAX_DECIMAL_PRECISION, 18);

    private final Map<String, String> names = new LinkedHashMap<>();
    private final Map<String, ColumnType> types = new LinkedHashMap<>();

    /** Takes in as much of a line as is a JSON object. Its reader reports what is wrong with the rest. */
    public void add(byte[] line) throws IOException {
        try (JsonParser json = JSON.createParser(line)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return;
            }
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                String folded = name.toLowerCase(Locale.ROOT);
                json.nextToken();
                Optional<ColumnType> type = typeOf(json);
                json.skipChildren();
                if (names.size() < MAX_COLUMNS || names.containsKey(folded)) {
                    names.putIfAbsent(folded, name);
                    type.ifPresent(found -> types.merge(folded, found, Widening::of));
                }
            }
        } catch (JsonProcessingException | NumberFormatException e) {
            return;
        }
    }

    /** The narrowest types that hold what was seen. A column that was always NULL is a string. */
    public List<Column> seen() {
        return names.entrySet().stream()
                .map(name -> new Column(name.getValue(), types.getOrDefault(name.getKey(), ColumnType.STRING)))
                .toList();
    }

    /** Types for a table of which more is to come. */
    List<Column> withRoom() {
        return seen().stream()
                .map(column -> column.type().kind() != Kind.DECIMAL
                        ? column
                        : new Column(
                                column.name(),
                                column.type().scale() > MAX_STEADY_SCALE
                                        ? ColumnType.STRING
                                        : Widening.of(column.type(), ROOMY)))
                .toList();
    }

    private static Optional<ColumnType> typeOf(JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return Optional.empty();
        }
        if (token == JsonToken.VALUE_NUMBER_INT && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return Optional.of(ColumnType.of(Kind.BIGINT));
        }
        if (token.isNumeric() && !json.isNaN()) {
            BigDecimal number = json.getDecimalValue();
            return Optional.of(
                    Widening.decimal(Math.max(0, number.precision() - number.scale()), Math.max(0, number.scale())));
        }
        return Optional.of(token.isBoolean() ? ColumnType.of(Kind.BOOLEAN) : ColumnType.STRING);
    }
}
