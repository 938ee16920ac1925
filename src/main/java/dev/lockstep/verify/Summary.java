package dev.lockstep.verify;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a comparison, as {@code --json} prints it.
 *
 * @param matching keys with one row on each side, which agree
 * @param onlyLeft keys that the right side lacks
 * @param different keys with one row on each side, which differ
 * @param duplicateKeys keys with several rows on either side. Their values are not compared
 * @param columns every compared column but the key's
 */
@JsonPropertyOrder("equal")
public record Summary(
        String left,
        String right,
        List<String> key,
        long leftRows,
        long rightRows,
        long matching,
        long onlyLeft,
        long onlyRight,
        long different,
        long duplicateKeys,
        List<SchemaDifference> schemaDifferences,
        List<ColumnCount> columns,
        Samples samples) {
    /** Columns of different types whose values all agree do not make tables different. */
    @JsonProperty
    public boolean equal() {
        return onlyLeft + onlyRight + different + duplicateKeys == 0
                && schemaDifferences.stream().allMatch(column -> column.left() != null && column.right() != null);
    }

    /** A column's two types; null on a side that lacks it. */
    public record SchemaDifference(
            String column, @Nullable String left, @Nullable String right) {}

    /** In how many rows a column differs, and the first of them. */
    public record ColumnCount(String name, long different, List<CellSample> samples) {}

    public record CellSample(
            Map<String, @Nullable String> key,
            @Nullable String left,
            @Nullable String right) {}

    /** The first few keys of each kind. */
    public record Samples(
            List<Sample> onlyLeft, List<Sample> onlyRight, List<Sample> different, List<Sample> duplicateKeys) {}

    /**
     * One key's rows as text, with long values cut short.
     *
     * @param columns the names of those that differ
     */
    public record Sample(
            Map<String, @Nullable String> key,
            long leftRows,
            long rightRows,
            List<String> columns,
            @Nullable Map<String, @Nullable String> left,
            @Nullable Map<String, @Nullable String> right)
            implements Serializable {}
}
