package dev.lockstep.cli;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.KafkaSettings;
import dev.lockstep.config.KuduSettings;
import dev.lockstep.config.Secret;
import dev.lockstep.job.setup.Draft;
import dev.lockstep.job.setup.Drafts;
import dev.lockstep.job.setup.PipelineText;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.Location;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description =
                "Writes a pipeline file for a topic, a Kudu table, event files or data files, and marks its guesses.",
        footer = {
            "",
            "Examples:",
            "  lockstep init shop.public.items --kafka localhost:9092",
            "  lockstep init items.csv --key id --to items.yaml"
        })
final class InitCommand extends Subcommand {

    @Parameters(paramLabel = "SOURCE", description = "A file or folder; with --kafka a topic; with --kudu a table.")
    private String source;

    @Option(names = "--kafka", paramLabel = "SERVERS", description = "The brokers that have the topic.")
    private @Nullable String kafka;

    @Option(names = "--kafka-config", paramLabel = "FILE", description = "Kafka client properties, such as a login.")
    private @Nullable Path kafkaConfig;

    @Option(names = "--kudu", paramLabel = "MASTERS", description = "The masters that have the table.")
    private @Nullable String kudu;

    @Option(names = "--elasticsearch", paramLabel = "URL", description = "Also write the table to an index there.")
    private @Nullable String elasticsearch;

    @Option(names = "--key", paramLabel = "COLUMN", split = ",", description = "The key, where the source names none.")
    private List<String> key = new ArrayList<>();

    @Option(names = "--table", paramLabel = "NAME", description = "What to call the table. Default: as its source.")
    private @Nullable String table;

    @Option(names = "--source-table", paramLabel = "DB.TABLE", description = "Picks one table out of mixed events.")
    private @Nullable String sourceTable;

    @Option(names = "--to", paramLabel = "FILE", description = "The file to write. Default: ${DEFAULT-VALUE}.")
    private Path file = Path.of("pipeline.yaml");

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Files.exists(file)) {
            throw new UsageException(file + " exists already. Name another file with --to");
        }
        Path folder = requireNonNull(file.toAbsolutePath().normalize().getParent());
        Path events = folder.resolve("events");
        Map<String, Secret> properties = kafkaProperties();
        Draft draft = draft(properties, events).overridden(table, key);
        Files.createDirectories(folder);
        Files.writeString(
                file, PipelineText.of(draft, new PipelineText.Servers(kafka, properties, kudu, elasticsearch), folder));
        out().println("Wrote " + file + ". Guesses to check in it: " + draft.guesses());
        PrintWriter err = err();
        if (draft.changes().containsValue(location(events.toString())) && !Files.exists(events)) {
            Files.createDirectories(events);
            err.println("Put the files of change events into " + events);
        }
        err.println("Next: lockstep check " + file);
        return Exit.DONE;
    }

    private Draft draft(Map<String, Secret> properties, Path events) throws IOException, InterruptedException {
        if (kafka != null && kudu != null) {
            throw new UsageException("give either --kafka or --kudu");
        }
        if (kafka != null) {
            return Drafts.ofTopic(new KafkaSettings(kafka, properties), source, sourceTable);
        }
        return kudu != null
                ? Drafts.ofKudu(KuduSettings.of(List.of(kudu.split(",", -1))), source)
                : Drafts.ofFiles(location(source), sourceTable, location(events.toString()));
    }

    private Map<String, Secret> kafkaProperties() {
        Properties read = new Properties();
        if (kafkaConfig != null) {
            try (Reader reader = Files.newBufferedReader(kafkaConfig)) {
                read.load(reader);
            } catch (IOException e) {
                throw new UsageException("--kafka-config: cannot read " + kafkaConfig, e);
            }
        }
        read.remove("bootstrap.servers");
        Map<String, Secret> properties = new HashMap<>();
        read.stringPropertyNames().forEach(name -> properties.put(name, new Secret(read.getProperty(name))));
        return properties;
    }

    private static URI location(String text) {
        return Location.path(text).toUri();
    }
}
