package dev.lockstep.cli;

import dev.lockstep.lake.RowFile;
import dev.lockstep.verify.ColumnChoice;
import dev.lockstep.verify.Diff;
import dev.lockstep.verify.DiffFolder;
import dev.lockstep.verify.Location;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Writes the rows to add and to delete between two copies of a table.",
        sortOptions = false,
        footer = {"", "Example:", "  lockstep diff sku/dt=2024-03-01 sku/dt=2024-03-02 --key main_id --to changes"})
final class DiffCommand extends Subcommand {
    private static final Pattern DAY = Pattern.compile("(?i)(?<=/dt=)[^/]+|(?<=[/=])\\d{4}-\\d\\d-\\d\\d(?=[/.]|$)");

    @Parameters(index = "0", paramLabel = "OLD", description = "The older table, named as for verify.")
    private String older;

    @Parameters(index = "1", paramLabel = "NEW", description = "The newer table.")
    private String newer;

    @Mixin
    private ColumnOptions columns;

    @Option(
            names = "--digest",
            split = ",",
            paramLabel = "COLUMN",
            description = "For a table without a key: makes the --key column as the md5 of these.")
    private List<String> digestOf = new ArrayList<>();

    @Option(names = "--to", required = true, paramLabel = "DIR", description = "Writes DIR/add and DIR/delete.")
    private String to;

    @Option(names = "--format", paramLabel = "FORMAT", description = "parquet (the default) or jsonl.")
    private RowFile.Format format = RowFile.Format.PARQUET;

    @Option(
            names = "--day",
            paramLabel = "TEXT",
            description = "The rows' version. By default the day in NEW's path, or else today in UTC.")
    private @Nullable String day;

    @Option(names = "--flag-column", paramLabel = "NAME", description = "By default is_valid.")
    private String flagColumn = "is_valid";

    @Option(names = "--version-column", paramLabel = "NAME", description = "By default version.")
    private String versionColumn = "version";

    @Override
    public Integer call() throws Exception {
        ColumnChoice choice = columns.choice();
        Diff diff = new Diff(
                Location.open(older, Map.of(), System.getenv()),
                Location.open(newer, Map.of(), System.getenv()),
                choice,
                digestOf);
        DiffFolder folder = new DiffFolder(Location.path(to), format, flagColumn, versionColumn, version());
        Diff.Counts counts;
        try (Progress progress = new Progress(err(), "Comparing")) {
            counts = diff.write(folder, progress);
        }
        out().println(counts.added() + " rows to add and " + counts.deleted() + " to delete, with version "
                + folder.version() + ", are in " + to);
        return Exit.DONE;
    }

    private String version() {
        if (day != null) {
            return day;
        }
        return DAY.matcher("/" + newer)
                .results()
                .reduce((first, last) -> last)
                .map(found -> found.group())
                .orElseGet(() -> LocalDate.now(ZoneOffset.UTC).toString());
    }
}
