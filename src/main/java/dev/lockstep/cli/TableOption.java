package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Nearest;
import dev.lockstep.model.UsageException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Narrows a command to some of a pipeline's tables. */
final class TableOption {
    @Option(names = "--table", paramLabel = "TABLE", split = ",", description = "Only this table. May be repeated.")
    private List<String> names = new ArrayList<>();

    static Table find(Pipeline pipeline, String name) {
        return pipeline.tables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageException("the pipeline has no table " + name
                        + Nearest.hint(
                                name,
                                pipeline.tables().stream().map(Table::name).toList())));
    }

    boolean isGiven() {
        return !names.isEmpty();
    }

    /** The named tables, or all. */
    List<Table> of(Pipeline pipeline) {
        return isGiven()
                ? names.stream().distinct().map(name -> find(pipeline, name)).toList()
                : pipeline.tables();
    }
}
