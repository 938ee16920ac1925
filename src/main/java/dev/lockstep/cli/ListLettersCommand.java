package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Utf8;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.model.DeadLetter;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "Lists the dead letters with their origin and reason.",
        footer = {"", "Example:", "  lockstep dead-letters list pipeline.yaml --json"})
final class ListLettersCommand extends PipelineCommand {

    @Option(names = "--json", description = "Print one object a line, with the payload.")
    private boolean json;

    private long listed;

    @Override
    public Integer call() throws IOException {
        Pipeline pipeline = loadPipeline();
        PrintWriter out = out();
        for (Table table : pipeline.tables()) {
            DeadLetters.forEach(pipeline.workDir().deadLetters(table.name()), letter -> {
                listed++;
                out.println(json ? asJson(table, letter) : asLine(table, letter));
            });
        }
        if (listed == 0) {
            err().println("There are no dead letters.");
        }
        return Exit.DONE;
    }

    private static String asLine(Table table, DeadLetter letter) {
        return String.join("  ", table.name(), letter.origin(), letter.reason()).replaceAll("\\p{Cc}", "?");
    }

    private static String asJson(Table table, DeadLetter letter) {
        ObjectNode object = JsonNodeFactory.instance
                .objectNode()
                .put("table", table.name())
                .put("kind", letter.kind().name().toLowerCase(Locale.ROOT))
                .put("reason", letter.reason())
                .put("origin", letter.origin())
                .put("time", Instant.ofEpochMilli(letter.time()).toString());
        putBytes(object, "key", letter.key());
        putBytes(object, "payload", letter.payload());
        return object.toString();
    }

    private static void putBytes(ObjectNode object, String name, byte @Nullable [] bytes) {
        object.put(name, bytes == null ? null : new String(bytes, UTF_8));
        if (bytes != null && !Utf8.isWellFormed(bytes)) {
            object.put(name + "Base64", bytes);
        }
    }
}
