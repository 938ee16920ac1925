package dev.lockstep.job.setup;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.lockstep.config.Secret;
import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Spells a draft as a commented pipeline file. No credential is written into it. */
public final class PipelineText {
    private static final String GUESS = "  # GUESS: ";
    private static final int MAX_NAME_LENGTH = 80;

    private final StringBuilder text = new StringBuilder();
    private final Path folder;

    /** The servers that the user has named. */
    public record Servers(
            @Nullable String kafka,
            Map<String, Secret> kafkaProperties,
            @Nullable String kudu,
            @Nullable String elasticsearch) {}

    private PipelineText(Path folder) {
        this.folder = folder;
    }

    /** Locations within the file's folder are written relative to it. */
    public static String of(Draft draft, Servers servers, Path folder) {
        String name = StringUtils.left(draft.name().replaceAll("[^\\p{L}\\p{N}_]", "_"), MAX_NAME_LENGTH);
        PipelineText file = new PipelineText(folder);
        if (draft.guesses() > 0) {
            file.line("# Check each line that is marked as a guess, then remove the mark.");
        }
        file.line("name: " + scalar(name));
        file.line("# State, the table, its Parquet snapshot and dead letters are kept here.");
        file.line("work-dir: " + scalar("work-" + name));
        file.servers(servers);
        file.line("tables:");
        file.line("  " + scalar(name) + ":");
        file.table(draft);
        String off = servers.elasticsearch() == null ? "# " : "";
        file.line("    # A deleted row keeps its document, with is_valid = 0; on-delete: remove deletes it.");
        file.line("    " + off + "index: {name: "
                + scalar(name.toLowerCase(Locale.ROOT).replaceFirst("^_+(?=.)", "")) + "}");
        return file.text.toString();
    }

    private void servers(Servers servers) {
        if (servers.kafka() != null) {
            line("kafka:");
            line("  bootstrap-servers: " + scalar(servers.kafka()));
            if (!servers.kafkaProperties().isEmpty()) {
                line("  properties:");
                new TreeMap<>(servers.kafkaProperties())
                        .forEach((name, value) -> line("    " + scalar(name) + ": " + property(name, value)));
            }
        }
        if (servers.kudu() != null) {
            line("kudu: {masters: " + scalar(servers.kudu()) + "}");
        }
        String url = servers.elasticsearch();
        line((url == null ? "# " : "") + "elasticsearch: {url: "
                + (url == null || url.contains("@") ? "'${ELASTICSEARCH_URL}'" : scalar(url)) + "}");
    }

    private static String property(String name, Secret value) {
        boolean harmless =
                name.matches("security\\.protocol|sasl\\.mechanism|client\\.id|.*\\.(location|type|service\\.name)");
        return harmless
                ? scalar(value.reveal())
                : "'${KAFKA_" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_") + "}'";
    }

    private void table(Draft draft) {
        line("    key: " + list(draft.key()) + (draft.keyDoubt() == null ? "" : GUESS + draft.keyDoubt()));
        line("    # A column that is not listed is left out.");
        line("    columns:");
        draft.columns()
                .forEach((name, column) -> line("      " + quoted(name) + ": " + column.type()
                        + (column.doubt() == null ? "" : GUESS + column.doubt())));
        line("    # Only rows that pass are kept. A row that stops passing is deleted.");
        line("    # filter: " + scalar(draft.key().get(0) + " is not null"));
        section("changes", draft.changes());
        if (!draft.bootstrap().isEmpty()) {
            line("    # The first rows, which `lockstep bootstrap` loads.");
            section("bootstrap", draft.bootstrap());
        }
    }

    private void section(String name, Map<String, Object> settings) {
        line("    " + name + ":");
        settings.forEach((key, value) -> line(
                "      " + key + ": " + scalar(value instanceof URI location ? shown(location) : value.toString())));
    }

    private String shown(URI location) {
        if (!"file".equals(location.getScheme())) {
            return new org.apache.flink.core.fs.Path(location).toString();
        }
        Path path = Path.of(location.getPath());
        return (path.startsWith(folder) && !path.equals(folder) ? folder.relativize(path) : path).toString();
    }

    private static String list(List<String> names) {
        return names.stream().map(PipelineText::scalar).collect(Collectors.joining(", ", "[", "]"));
    }

    /** A value may name environment variables, and a key may not. */
    private static String scalar(String value) {
        return quoted(value.replace("${", "$${"));
    }

    /** A JSON string is a YAML one too, once the characters that only YAML takes for line breaks are escaped. */
    private static String quoted(String value) {
        if (value.matches("(?i)(?!null$)[\\p{L}_][\\p{L}\\p{N}_./-]*")) {
            return value;
        }
        return Pattern.compile("[\\p{Cc}\\u2028\\u2029]")
                .matcher(TextNode.valueOf(value).toString())
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
