package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.index.Indexes;
import dev.lockstep.index.Target;
import dev.lockstep.job.LetterReplay;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.verify.pipeline.Rewriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "replay",
        description = {
            "Tries the dead letters again, after the pipeline file or the mapping was mended. It is safe to repeat, and never puts an older row over a newer one.",
            "Events go through the running job. Without one, this runs the pipeline until it is caught up."
        },
        footer = {"", "Example:", "  lockstep dead-letters replay pipeline.yaml"})
final class ReplayLettersCommand extends PipelineCommand {

    @Mixin
    private TableOption chosen;

    @Override
    public Integer call() throws Exception {
        Pipeline pipeline = loadPipeline();
        List<LetterReplay> replays = new ArrayList<>();
        for (Table table : chosen.of(pipeline)) {
            replays.add(new LetterReplay(pipeline, table));
        }
        if (replays.stream().anyMatch(replay -> replay.events() > 0)) {
            applyEvents(pipeline, err());
        }
        int exit = Exit.DONE;
        for (LetterReplay replay : replays) {
            if (!replay.documents().isEmpty()) {
                rewriteDocuments(pipeline, replay);
            }
            long remaining = replay.finish();
            exit = remaining > 0 ? Exit.DEAD_LETTERS : exit;
            out().printf(
                            Locale.ROOT,
                            "%s: %,d events and %,d documents tried again, %,d dead letters remain%n",
                            replay.table().name(),
                            replay.events(),
                            replay.documents().size(),
                            remaining);
        }
        return exit;
    }

    private void rewriteDocuments(Pipeline pipeline, LetterReplay replay) throws IOException {
        Table table = replay.table();
        if (!Indexes.exists(pipeline, table)) {
            throw Target.of(pipeline, table).missing();
        }
        Indexes.prepare(pipeline, table);
        try (DeadLetterWriter refusedAgain =
                new DeadLetterWriter(pipeline.workDir().deadLetters(table.name()))) {
            Rewriter.of(pipeline, table, PipelineVerification.checkpoints(pipeline, err()))
                    .rewrite(replay.documents(), refusedAgain::add);
        }
    }

    private static void applyEvents(Pipeline pipeline, PrintWriter err) throws Exception {
        if (!new Ledger(pipeline.workDir()).awaitCheckpointAfter(System.currentTimeMillis())) {
            new SyncRun(pipeline, true, err).run(null, () -> false);
        }
    }
}
