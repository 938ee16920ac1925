package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.pipeline.Trace;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "trace",
        description = "Shows one key in the source, the table, the index and the dead letters, and why they differ.",
        footer = {"", "Example:", "  lockstep trace pipeline.yaml court_bulletin 4711"})
final class TraceCommand extends PipelineCommand {

    @Parameters(index = "1", paramLabel = "TABLE", description = "The table's name in the pipeline file.")
    private String tableName;

    @Parameters(index = "2..*", arity = "1..*", paramLabel = "KEY", description = "One value for each key column.")
    private List<String> values;

    @Override
    public Integer call() throws IOException {
        Pipeline pipeline = loadPipeline();
        Table table = TableOption.find(pipeline, tableName);
        Trace trace = new Trace(pipeline, table, key(table.schema()), out());
        return trace.print() ? Exit.DONE : Exit.DIFFERENCES;
    }

    /** By way of a row, so that 007 finds the number 7. */
    private RowKey key(Schema schema) {
        String columns = String.join(", ", schema.keyNames());
        if (values.size() != schema.key().size()) {
            throw new UsageException("give one value for each key column: " + columns);
        }
        try {
            return RowKey.of(schema, new RowBuilder(schema).ofKey(RowKey.ofParts(values)));
        } catch (BadInputException e) {
            throw new UsageException("that is no key of " + columns + ": " + e.reason(), e);
        }
    }
}
