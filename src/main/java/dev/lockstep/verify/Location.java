package dev.lockstep.verify;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.KuduSettings;
import dev.lockstep.config.Secret;
import dev.lockstep.model.Column;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.scan.index.IndexScan;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.scan.table.TableScan;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.Path;

/**
 * A table that the command line names.
 *
 * @param columns none when there is not even a file
 * @param typed as in {@link Side}
 */
public record Location(String name, Scan scan, List<Column> columns, boolean typed) {
    private static final Pattern KUDU = Pattern.compile("kudu://([^/]+)/(.+)");
    private static final Pattern INDEX = Pattern.compile("(https?://[^/?#]+(?:/[^?#]*)?)/([^/?#]+)/?");
    private static final Pattern CREDENTIALS = Pattern.compile("(?s)(?i:https?|kudu)://.*@.*");

    /** Opens the table. Of a partitioned folder, only the given partitions are touched. */
    public static Location open(String name, Map<String, String> partitions, Map<String, String> environment)
            throws IOException {
        if (CREDENTIALS.matcher(name).matches()) {
            throw new UsageException("an address takes no credentials, which other users could see; set"
                    + " ELASTICSEARCH_USERNAME and ELASTICSEARCH_PASSWORD, or ELASTICSEARCH_API_KEY");
        }
        if (name.startsWith("kudu://")) {
            Matcher kudu = match(KUDU, name, "a Kudu table is named as kudu://master:7051/table");
            return of(name, new KuduScan(KuduSettings.of(List.of(kudu.group(1).split(","))), kudu.group(2)), true);
        }
        if (name.startsWith("http://") || name.startsWith("https://")) {
            Matcher index = match(INDEX, name, "an index is named as https://host:9200/index");
            return of(name, new IndexScan(server(index.group(1), environment), index.group(2)), false);
        }
        Path path = path(name);
        if (!path.getFileSystem().exists(path)) {
            throw new UsageException("there is no file or folder " + name);
        }
        if (TableScan.isTable(path)) {
            return of(name, new TableScan(path), true);
        }
        FileScan files = new FileScan(path).within(partitions);
        return of(name, files, files.isTyped());
    }

    /** A local path, or a URI of any file system that Flink has. */
    public static Path path(String name) {
        return name.contains("://") ? new Path(name) : Path.fromLocalFile(new File(name).getAbsoluteFile());
    }

    Optional<Column> column(String wanted) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(wanted))
                .findFirst();
    }

    boolean has(String column) {
        return column(column).isPresent();
    }

    List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** A folder without files declares no columns, and counts as an empty copy of the other table. */
    Location orShapedLike(Location other) {
        if (columns.isEmpty() && other.columns.isEmpty()) {
            throw new UsageException("neither " + name + " nor " + other.name + " has anything to read");
        }
        return columns.isEmpty() ? new Location(name, scan, other.columns, other.typed) : this;
    }

    private static Location of(String name, Scan scan, boolean typed) throws IOException {
        return new Location(name, scan, scan.columns(), typed);
    }

    private static Matcher match(Pattern pattern, String name, String advice) {
        Matcher parts = pattern.matcher(name);
        if (!parts.matches()) {
            throw new UsageException(advice);
        }
        return parts;
    }

    private static ElasticsearchSettings server(String url, Map<String, String> environment) throws IOException {
        String password = environment.get("ELASTICSEARCH_PASSWORD");
        String apiKey = environment.get("ELASTICSEARCH_API_KEY");
        String authorities = environment.get("ELASTICSEARCH_CA_FILE");
        return new ElasticsearchSettings(
                List.of(URI.create(url)),
                environment.get("ELASTICSEARCH_USERNAME"),
                password == null ? null : new Secret(password),
                apiKey == null ? null : new Secret(apiKey),
                authorities == null ? null : Files.readString(new File(authorities).toPath()));
    }
}
