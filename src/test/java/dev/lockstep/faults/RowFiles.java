package dev.lockstep.faults;

import dev.lockstep.testing.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The source table as JSON Lines. */
final class RowFiles {
    private RowFiles() {}

    static String json(String id, String value) {
        return Events.json("{'id':'" + id + "','v':'" + value + "'}");
    }

    /** Writes the rows in two files. */
    static void write(Path folder, Map<String, String> rows) throws IOException {
        List<String> lines = rows.entrySet().stream()
                .map(row -> json(row.getKey(), row.getValue()))
                .toList();
        Files.createDirectories(folder);
        Files.write(folder.resolve("0.jsonl"), lines.subList(0, lines.size() / 2));
        Files.write(folder.resolve("1.jsonl"), lines.subList(lines.size() / 2, lines.size()));
    }
}
