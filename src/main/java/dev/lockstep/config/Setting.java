package dev.lockstep.config;

import dev.lockstep.model.Nearest;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.flink.util.TimeUtils;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value of the pipeline file, which knows where it stands. Scalars are read as the text that was typed, so YAML's own
 * guesses about {@code no} or {@code 010} play no part.
 */
record Setting(YamlFile file, String path, int line, Node node) {
    UsageException mistake(String problem) {
        return file.mistake(line, path.isEmpty() ? problem : path + ": " + problem);
    }

    boolean isSection() {
        return node instanceof MappingNode;
    }

    /** A mapping with any keys. */
    Section section() {
        if (node instanceof MappingNode mapping) {
            return Section.of(this, mapping);
        }
        throw mistake("expected keys with values, as in {key: value}");
    }

    /** A mapping with only these keys. */
    Section section(String... keys) {
        Section section = section();
        section.allowOnly(List.of(keys));
        return section;
    }

    /** The items of a list; a single value is a list of one. */
    List<Setting> list() {
        if (!(node instanceof SequenceNode sequence)) {
            return List.of(this);
        }
        if (sequence.getValue().isEmpty()) {
            throw mistake("the list is empty");
        }
        return sequence.getValue().stream()
                .map(item -> new Setting(file, path, YamlFile.line(item), item))
                .toList();
    }

    /** The items of a list, or of one text with commas. */
    List<String> addresses() {
        return list().stream()
                .flatMap(item -> Arrays.stream(item.text().split(",", -1)))
                .map(String::strip)
                .toList();
    }

    String textOrEmpty() {
        if (!(node instanceof ScalarNode scalar)) {
            throw mistake("expected a single value; put it in quotes if it starts with a bracket or a brace");
        }
        if (node.getTag().equals(Tag.NULL)) {
            throw mistake("has no value; give it one or remove it");
        }
        if (!node.getTag().startsWith(Tag.PREFIX)
                || (node.getAnchor() != null && scalar.getValue().isEmpty())) {
            throw mistake("a value that starts with ! or & needs quotes");
        }
        return file.substitute(scalar.getValue(), this);
    }

    String text() {
        String text = textOrEmpty();
        if (text.isBlank()) {
            throw mistake("is empty");
        }
        return text;
    }

    int count(int most) {
        String text = text();
        if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) < 1 || Integer.parseInt(text) > most) {
            throw mistake("expected a whole number from 1 to " + most);
        }
        return Integer.parseInt(text);
    }

    boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw mistake("expected true or false");
        };
    }

    Duration duration() {
        String text = text().strip();
        // Flink would read a bare number as milliseconds.
        if (text.matches("(?i)0*[1-9][0-9]{0,6} *(ms|s|m|h|d|(sec|second|min|minute|hour|day)s?)")) {
            return TimeUtils.parseDuration(text.replaceFirst("(?i)mins$", "min"));
        }
        throw mistake("expected a whole number above zero and a unit, such as 500ms, 10s, 15min, 1h or 1d");
    }

    <E extends Enum<E>> E choice(Class<E> choices) {
        List<String> names = Arrays.stream(choices.getEnumConstants())
                .map(choice -> choice.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        int index = names.indexOf(text().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw mistake("'" + text() + "' is none of " + String.join(", ", names) + Nearest.hint(text(), names));
        }
        return choices.getEnumConstants()[index];
    }

    /** A path relative to the pipeline file, or a URI. */
    URI location() {
        String text = text();
        try {
            if (!text.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]+:/.*")) {
                return new org.apache.flink.core.fs.Path(
                                "file", null, localFile().toString())
                        .toUri();
            }
            // As in Hadoop, a % in the path of a remote file stands for itself.
            URI location = text.startsWith("file:") && text.matches("[^%]*(%\\p{XDigit}{2}[^% ]*)+")
                    ? URI.create(text.replace(" ", "%20"))
                    : new org.apache.flink.core.fs.Path(text).toUri();
            if (Objects.toString(location.getAuthority(), "").matches(".*:.*@.*")) {
                throw mistake("a location is shown in logs, so it cannot hold credentials");
            }
            return location;
        } catch (IllegalArgumentException e) {
            throw mistake("expected a path or a URI");
        }
    }

    java.nio.file.Path localFile() {
        return file.path().toAbsolutePath().resolveSibling(text()).normalize();
    }

    /** The text of the file that this names. */
    String fileContent() {
        try {
            return Files.readString(localFile()).replaceFirst("^\\uFEFF", "");
        } catch (IOException e) {
            throw mistake("cannot read " + localFile() + ": " + YamlFile.describe(e));
        }
    }
}
