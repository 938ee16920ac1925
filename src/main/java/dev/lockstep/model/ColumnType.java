package dev.lockstep.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's type. Decimals and timestamps have a precision, and decimals a scale; elsewhere both are 0. A {@code
 * time(3)} is a {@code time} that events without a schema count in milliseconds.
 */
public record ColumnType(Kind kind, int precision, int scale) implements Serializable {
    public static final ColumnType STRING = of(Kind.STRING);
    public static final int MAX_DECIMAL_PRECISION = 38;

    private static final Pattern SPELLING =
            Pattern.compile("([a-z]+)\\s*(?:\\(\\s*(\\d{1,3})\\s*(?:,\\s*(\\d{1,3})\\s*)?\\))?");

    /** Each kind, with the Java class of its values. */
    public enum Kind {
        /** String. */
        STRING,
        /** Boolean. */
        BOOLEAN,
        /** Integer. */
        INT,
        /** Long. */
        BIGINT,
        /** Float. */
        FLOAT,
        /** Double. */
        DOUBLE,
        /** BigDecimal. */
        DECIMAL,
        /** LocalDate. */
        DATE,
        /** LocalTime, to the microsecond. */
        TIME,
        /** LocalDateTime. */
        TIMESTAMP,
        /** Instant. */
        TIMESTAMPTZ,
        /** An array of bytes. */
        BYTES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static ColumnType of(Kind kind) {
        return new ColumnType(kind, 0, 0);
    }

    /** Reads a type as the pipeline file spells it; empty when it is none. A bare timestamp has six digits. */
    public static Optional<ColumnType> parse(String text) {
        Matcher parts = SPELLING.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        int precision = parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        return Arrays.stream(Kind.values())
                .filter(kind -> kind.toString().equals(parts.group(1)))
                .findFirst()
                .map(kind -> switch (kind) {
                    case DECIMAL ->
                        precision >= Math.max(1, scale) && precision <= MAX_DECIMAL_PRECISION
                                ? new ColumnType(kind, precision, scale)
                                : null;
                    case TIMESTAMP, TIMESTAMPTZ ->
                        precision <= 9 && scale == 0 ? new ColumnType(kind, precision < 0 ? 6 : precision, 0) : null;
                    case TIME ->
                        (precision < 0 || precision == 3 || precision == 6) && scale == 0
                                ? new ColumnType(kind, precision == 3 ? 3 : 0, 0)
                                : null;
                    default -> precision < 0 ? of(kind) : null;
                });
    }

    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> kind + "(" + precision + "," + scale + ")";
            case TIMESTAMP, TIMESTAMPTZ -> kind + "(" + precision + ")";
            case TIME -> precision == 0 ? kind.toString() : kind + "(" + precision + ")";
            default -> kind.toString();
        };
    }
}
