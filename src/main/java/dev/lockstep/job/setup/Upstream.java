package dev.lockstep.job.setup;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.config.EventSettings;
import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.config.Table;
import dev.lockstep.model.Change;
import dev.lockstep.model.ColumnType.Kind;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The signs, in sampled events, of connector and database settings that lose data. */
record Upstream(Table table, EventSettings settings, List<EventTree> events, List<Change> changes) {
    List<String> warnings() {
        return Stream.of(
                        all(Change.Notice.class).map(Change.Notice::text),
                        omittedValues(),
                        defaults(),
                        roundedTimes(),
                        roundedDecimals(),
                        lostDeletes(),
                        lostOrder())
                .flatMap(warnings -> warnings)
                .distinct()
                .toList();
    }

    private Stream<String> omittedValues() {
        return all(Change.Partial.class)
                .map(partial ->
                        "updates omit " + table.schema().name(partial.omitted().nextSetBit(0))
                                + " when it has not changed. It is filled from the earlier row, but is lost when the key"
                                + " changes. On Postgres, run: ALTER TABLE ... REPLICA IDENTITY FULL");
    }

    /** With its default setting, the JSON converter never lets such a column be null. */
    private Stream<String> defaults() {
        Predicate<JsonNode> hasDefault = field -> field.path("optional").asBoolean() && field.hasNonNull("default");
        List<String> columns = columnsWith(hasDefault).toList();
        boolean nullSeen = events.stream()
                .anyMatch(event -> columns.stream()
                        .anyMatch(column -> event.rows().get(0).path(column).isNull()));
        return nullSeen || columns.isEmpty()
                ? Stream.empty()
                : Stream.of("a NULL in " + String.join(", ", columns) + " may arrive as the column's default value."
                        + " Set value.converter.replace.null.with.default=false in the connector");
    }

    private Stream<String> roundedTimes() {
        return columnsWith(field -> field.path("name").asText().startsWith("org.apache.kafka.connect.data.Time"))
                .map(column -> column + " arrives in milliseconds, so finer digits are lost."
                        + " Remove time.precision.mode=connect from the connector");
    }

    private Stream<String> roundedDecimals() {
        return columnsWith(field -> field.path("type").asText().matches("double|float64"))
                .filter(column ->
                        table.schema().type(table.schema().indexOf(column)).kind() == Kind.DECIMAL)
                .map(column -> column + " arrives as a double, which rounds it."
                        + " Set decimal.handling.mode=precise or string in the connector");
    }

    private Stream<String> lostDeletes() {
        boolean shown = events.stream().anyMatch(event -> event.payload().has("__deleted"))
                || all(Change.Delete.class).findAny().isPresent()
                || all(Change.Tombstone.class).findAny().isPresent();
        return settings.format() != Format.FLAT || events.isEmpty() || shown
                ? Stream.empty()
                : Stream.of("no sampled event shows that deletes are sent, and ExtractNewRecordState may drop them."
                        + " Set delete.tombstone.handling.mode=rewrite in it");
    }

    private Stream<String> lostOrder() {
        boolean scattered = all(Change.OfRow.class)
                .filter(change -> change.stamp().position() == null)
                .collect(
                        groupingBy(Change::key, mapping(change -> change.stamp().partition(), toSet())))
                .values()
                .stream()
                .anyMatch(partitions -> partitions.size() > 1);
        return scattered && table.version() == null
                ? Stream.of("a key's events are in several partitions and have no log position, so an older one may"
                        + " win. Partition the topic by key, or name a version column")
                : Stream.empty();
    }

    /** The table's columns whose Connect schema is so in some event. */
    private Stream<String> columnsWith(Predicate<JsonNode> schema) {
        return events.stream()
                .flatMap(event -> event.fields().valueStream())
                .filter(schema)
                .map(field -> field.path("field").asText())
                .distinct()
                .filter(name -> table.schema().indexOf(name) >= 0);
    }

    private <T extends Change> Stream<T> all(Class<T> kind) {
        return changes.stream().filter(kind::isInstance).map(kind::cast);
    }
}
