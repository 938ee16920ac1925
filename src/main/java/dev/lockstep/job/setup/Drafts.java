package dev.lockstep.job.setup;

import dev.lockstep.config.KafkaSettings;
import dev.lockstep.config.KuduSettings;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.source.snapshots.DayFolder;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** Drafts a table from each kind of source. */
public final class Drafts {
    private Drafts() {}

    public static Draft ofTopic(KafkaSettings kafka, String topic, @Nullable String sourceTable)
            throws InterruptedException {
        List<EventTree> events = EventTree.of(Samples.ofTopic(kafka, topic));
        if (events.isEmpty()) {
            throw new UsageException("topic " + topic + " has no JSON event with a row among its newest records."
                    + " Change a row and try again; Avro and Protobuf are not read");
        }
        return EventDrafts.of(events, sourceTable, lastPart(topic), Map.of("topic", topic));
    }

    public static Draft ofKudu(KuduSettings kudu, String table) throws IOException {
        Schema schema = new KuduScan(kudu, table).schema();
        Map<String, Typed> columns = new LinkedHashMap<>();
        schema.columns().forEach(column -> columns.put(column.name(), new Typed(column.type(), null)));
        return new Draft(lastPart(table), columns, schema.keyNames(), null, Map.of("kudu", table), Map.of());
    }

    /**
     * From event files, daily snapshots or data files, whichever the location holds.
     *
     * @param eventFolder where events are to be put, when the location is no folder of them
     */
    public static Draft ofFiles(URI location, @Nullable String sourceTable, URI eventFolder) throws IOException {
        List<EventTree> events = EventTree.of(Samples.ofFiles(location));
        FileStatus status = new Path(location).getFileSystem().getFileStatus(new Path(location));
        String name = StringUtils.substringBefore(status.getPath().getName(), '.');
        if (events.stream().anyMatch(EventTree::isSurelyAnEvent)) {
            // A job reads a whole folder, so that must not be one that holds the pipeline file and its work-dir.
            Path folder = status.isDir() ? new Path(location) : new Path(location).getParent();
            boolean holdsPipeline = eventFolder.getPath().startsWith(Strings.CS.appendIfMissing(folder.getPath(), "/"));
            return EventDrafts.of(
                    events, sourceTable, name, Map.of("files", holdsPipeline ? eventFolder : folder.toUri()));
        }
        Optional<DayFolder> newest = status.isDir() ? DayFolder.newest(location) : Optional.empty();
        return newest.isPresent()
                ? DataDrafts.of(newest.get().scan(), name, Map.of("snapshots", location), Map.of())
                : DataDrafts.of(new FileScan(location), name, Map.of("files", eventFolder), Map.of("files", location));
    }

    private static String lastPart(String name) {
        return name.replaceFirst("(?s).*[.:](?=.)", "");
    }
}
