package dev.lockstep.job.setup;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.model.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Drafts a table from its change events. */
final class EventDrafts {
    private EventDrafts() {}

    /** The events hold rows, and there is at least one. */
    static Draft of(List<EventTree> sampled, @Nullable String sourceTable, String name, Map<String, Object> source) {
        Format format = format(sampled);
        List<EventTree> events =
                sampled.stream().filter(event -> event.format() == format).toList();
        Set<String> tables = tables(events);
        if (sourceTable == null ? tables.size() > 1 : !tables.contains(sourceTable)) {
            throw new UsageException("the events are of the tables " + tables + ". Pick one with --source-table");
        }
        if (sourceTable != null) {
            events = events.stream()
                    .filter(event -> event.table().equals(Optional.of(sourceTable)))
                    .toList();
        }
        Map<String, Object> changes = new LinkedHashMap<>(source);
        changes.put("format", format.name().toLowerCase(Locale.ROOT));
        if (sourceTable != null) {
            changes.put("source-table", sourceTable);
        }
        Map<String, List<JsonNode>> values = values(events, format);
        List<String> named = events.stream()
                .map(EventTree::keyNames)
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of());
        List<String> key = named.isEmpty() ? guessKey(values) : named;
        Map<String, Typed> columns = new LinkedHashMap<>();
        for (Map.Entry<String, List<JsonNode>> column : values.entrySet()) {
            columns.put(column.getKey(), typeOf(column.getKey(), column.getValue(), events, key));
        }
        return new Draft(
                events.get(0)
                        .table()
                        .map(table -> StringUtils.substringAfterLast("." + table, '.'))
                        .orElse(name),
                columns,
                key,
                named.isEmpty() ? "the events name no key" : null,
                changes,
                Map.of());
    }

    /** Heartbeats and the like look like flat rows, so any other format comes first. */
    static Format format(List<EventTree> events) {
        return events.stream()
                .map(EventTree::format)
                .filter(format -> format != Format.FLAT)
                .collect(groupingBy(format -> format, TreeMap::new, counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Format.FLAT);
    }

    static Set<String> tables(List<EventTree> events) {
        return new TreeSet<>(
                events.stream().flatMap(event -> event.table().stream()).toList());
    }

    /** By column, in the order of their first appearance, the values that are not NULL. */
    private static Map<String, List<JsonNode>> values(List<EventTree> events, Format format) {
        Map<String, List<JsonNode>> values = new LinkedHashMap<>();
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        events.stream()
                .flatMap(event -> event.rows().stream())
                .flatMap(JsonNode::propertyStream)
                .filter(field -> format != Format.FLAT || !field.getKey().startsWith("__"))
                .forEach(field -> {
                    List<JsonNode> column = values.computeIfAbsent(
                            spellings.computeIfAbsent(field.getKey(), first -> first), name -> new ArrayList<>());
                    if (!field.getValue().isNull()) {
                        column.add(field.getValue());
                    }
                });
        return values;
    }

    /** Updates repeat a key, so only its name can tell. */
    private static List<String> guessKey(Map<String, List<JsonNode>> values) {
        return values.keySet().stream()
                .filter("id"::equalsIgnoreCase)
                .findFirst()
                .or(() -> values.keySet().stream()
                        .limit(1)
                        .filter(name -> name.matches("(?i).*(id|key)"))
                        .findFirst())
                .stream()
                .toList();
    }

    private static Typed typeOf(String column, List<JsonNode> values, List<EventTree> events, List<String> key) {
        Format format = events.get(0).format();
        boolean connect = format == Format.DEBEZIUM || format == Format.FLAT;
        return Lists.reverse(events).stream()
                .flatMap(event -> DeclaredTypes.of(event, column).stream())
                .findFirst()
                .orElseGet(() -> key.equals(List.of(column)) && values.stream().allMatch(EventDrafts::isLong)
                        ? Typed.known("bigint")
                        : GuessedTypes.ofJson(values, connect));
    }

    private static boolean isLong(JsonNode value) {
        return value.isIntegralNumber() && value.canConvertToLong();
    }
}
