package dev.lockstep.verify.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.lockstep.verify.Summary;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One page that needs no other file, no script and no network. The template escapes every value. */
public final class HtmlReport {
    private HtmlReport() {}

    public static void write(List<Summary> summaries, Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        try (Writer page = Files.newBufferedWriter(file, UTF_8)) {
            new DefaultMustacheFactory("dev/lockstep/verify/report")
                    .compile("page.mustache")
                    .execute(
                            page,
                            Map.of(
                                    "allEqual",
                                    summaries.stream().allMatch(Summary::equal),
                                    "comparisons",
                                    summaries.stream().map(Overview::of).toList()));
        }
    }
}
