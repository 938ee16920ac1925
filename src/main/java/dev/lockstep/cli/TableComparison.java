package dev.lockstep.cli;

import dev.lockstep.job.Watcher;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.Comparison;
import dev.lockstep.verify.DifferencesFile;
import dev.lockstep.verify.Findings;
import dev.lockstep.verify.Location;
import dev.lockstep.verify.Selection;
import dev.lockstep.verify.Summary;
import dev.lockstep.verify.Verifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The form of {@code verify} that takes two tables. */
final class TableComparison {
    @Mixin
    private ColumnOptions columns;

    @Option(names = "--partition", paramLabel = "COLUMN=VALUE", description = "Reads only this partition.")
    private Map<String, String> partitions = new LinkedHashMap<>();

    @Option(names = "--where", paramLabel = "SQL", description = "Takes only the rows that pass, on both sides.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--left-where", paramLabel = "SQL", description = "As --where, for LEFT alone.")
    private List<String> leftWhere = new ArrayList<>();

    @Option(names = "--right-where", paramLabel = "SQL", description = "As --where, for RIGHT alone.")
    private List<String> rightWhere = new ArrayList<>();

    @Option(names = "--tolerance", paramLabel = "NUMBER", description = "Numbers this far apart are still equal.")
    private BigDecimal tolerance = BigDecimal.ZERO;

    @Option(
            names = "--differences",
            paramLabel = "FILE",
            description = "Writes every difference to a .jsonl or .parquet file.")
    private @Nullable String differences;

    Summary run(String left, String right, Watcher watcher) throws Exception {
        Selection selection = new Selection(columns.choice(), partitions, with(leftWhere), with(rightWhere), tolerance);
        Comparison comparison = selection.comparison(
                Location.open(left, partitions, System.getenv()), Location.open(right, partitions, System.getenv()));
        Findings findings;
        if (differences == null) {
            findings = Verifier.run(comparison, watcher);
        } else {
            requireOutside(differences, left);
            requireOutside(differences, right);
            findings = new DifferencesFile(comparison, differences).write(watcher);
        }
        Summary summary = findings.summary(comparison);
        // Two tables would otherwise be called equal over a misspelt day.
        if (!partitions.isEmpty() && summary.leftRows() + summary.rightRows() == 0) {
            throw new UsageException("neither table has rows in partition " + partitions);
        }
        return summary;
    }

    private List<String> with(List<String> ofSide) {
        return Stream.concat(where.stream(), ofSide.stream()).toList();
    }

    private static void requireOutside(String file, String table) {
        if ((Location.path(file) + "/")
                .startsWith(Location.path(table).toString().replaceFirst("/*$", "/"))) {
            throw new UsageException(file + " is part of the table " + table + "; write the differences elsewhere");
        }
    }
}
