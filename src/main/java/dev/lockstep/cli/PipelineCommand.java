package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.PipelineFile;
import dev.lockstep.job.Storage;
import dev.lockstep.scan.kudu.KuduScan;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a pipeline file. */
public abstract class PipelineCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "PIPELINE", description = "The pipeline file.")
    private Path file;

    public static Pipeline load(Path file) {
        Pipeline pipeline =
                PipelineFile.load(file, System.getenv(), (kudu, table) -> new KuduScan(kudu, table).schema());
        Storage.initialize(pipeline.flink());
        return pipeline;
    }

    final Pipeline loadPipeline() {
        return load(file);
    }
}
