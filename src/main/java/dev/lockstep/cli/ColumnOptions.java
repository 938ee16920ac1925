package dev.lockstep.cli;

import dev.lockstep.model.UsageException;
import dev.lockstep.verify.ColumnChoice;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of the commands that join two tables. */
final class ColumnOptions {
    private static final String COMMA = "\\s*,\\s*";

    @Option(names = "--key", split = COMMA, splitSynopsisLabel = ",", paramLabel = "COLUMN", description = "The key.")
    private List<String> key = new ArrayList<>();

    @Option(
            names = "--columns",
            split = COMMA,
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Takes only these columns and the key.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--ignore",
            split = COMMA,
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Leaves these columns out.")
    private List<String> ignored = new ArrayList<>();

    ColumnChoice choice() {
        if (key.isEmpty()) {
            throw new UsageException("--key must name the columns that identify a row, such as --key id");
        }
        return new ColumnChoice(key, only, ignored);
    }
}
