package dev.lockstep.config;

import dev.lockstep.model.Nearest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A mapping of the pipeline file, in the file's order. */
record Section(Setting whole, Map<String, Setting> entries) {
    static Section of(Setting whole, MappingNode mapping) {
        if (mapping.isTwoStepsConstruction()) {
            throw whole.mistake("refers to itself");
        }
        Map<String, Setting> entries = new LinkedHashMap<>();
        List<Setting> merged = new ArrayList<>();
        for (NodeTuple entry : rejoined(whole, mapping)) {
            String key = text(entry.getKeyNode());
            Setting value = new Setting(
                    whole.file(),
                    whole.path().isEmpty() ? key : whole.path() + "." + key,
                    YamlFile.line(entry.getKeyNode()),
                    entry.getValueNode());
            if (key.isBlank()) {
                throw value.mistake("a key has to be a name");
            }
            if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
                merged.addAll(value.list());
            } else if (entries.put(key, value) != null) {
                throw value.mistake("is given twice");
            }
        }
        merged.forEach(defaults -> defaults.section().entries.forEach(entries::putIfAbsent));
        return new Section(whole, entries);
    }

    void allowOnly(List<String> keys) {
        entries.forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.mistake("unknown key" + Nearest.hint(key, keys));
            }
        });
    }

    Optional<Setting> optional(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    Setting required(String key) {
        return optional(key).orElseThrow(() -> whole.mistake("'" + key + "' is missing"));
    }

    /** Which one of the keys is given. */
    String oneOf(String... keys) {
        List<String> given =
                entries.keySet().stream().filter(List.of(keys)::contains).toList();
        if (given.size() != 1) {
            throw whole.mistake("needs exactly one of " + String.join(", ", keys));
        }
        return given.get(0);
    }

    /** Between braces, YAML ends a value at a comma and takes the rest for a key without a colon. */
    private static List<NodeTuple> rejoined(Setting whole, MappingNode mapping) {
        List<NodeTuple> entries = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!isKeyAlone(entry)) {
                entries.add(entry);
                continue;
            }
            NodeTuple before = entries.isEmpty() ? entry : entries.remove(entries.size() - 1);
            String joined = text(before.getValueNode()) + "," + text(entry.getKeyNode());
            if (!joined.matches("\\w+ *\\( *\\d+,\\d+ *\\)")) {
                // The stray text may be part of a password.
                throw new Setting(whole.file(), whole.path(), YamlFile.line(entry.getKeyNode()), mapping)
                        .mistake("between braces, a value with a comma needs quotes, and a colon a space after it");
            }
            Node start = before.getValueNode();
            entries.add(new NodeTuple(
                    before.getKeyNode(),
                    new ScalarNode(Tag.STR, joined, start.getStartMark(), start.getEndMark(), ScalarStyle.PLAIN)));
        }
        return entries;
    }

    private static boolean isKeyAlone(NodeTuple entry) {
        Node value = entry.getValueNode();
        // With a colon, the empty value stands right behind it.
        int[] buffer = value.getStartMark().getBuffer();
        int pointer = value.getStartMark().getPointer();
        return value.getTag().equals(Tag.NULL) && text(value).isEmpty() && (pointer == 0 || buffer[pointer - 1] != ':');
    }

    private static String text(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }
}
