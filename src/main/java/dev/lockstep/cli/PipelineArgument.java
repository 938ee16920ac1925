package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.PipelineFile;
import dev.lockstep.job.Storage;
import dev.lockstep.scan.kudu.KuduScan;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The first argument of every command that works on a pipeline. */
public final class PipelineArgument {
    @Parameters(index = "0", paramLabel = "PIPELINE", description = "The pipeline file.")
    private Path file;

    public static Pipeline load(Path file) {
        Pipeline pipeline =
                PipelineFile.load(file, System.getenv(), (kudu, table) -> new KuduScan(kudu, table).schema());
        Storage.initialize(pipeline.flink());
        return pipeline;
    }

    Pipeline load() {
        return load(file);
    }

    Path file() {
        return file;
    }
}
