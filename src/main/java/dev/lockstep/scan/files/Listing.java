package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Folders;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** Finds a table's files the way Hive does. */
final class Listing {
    private static final Pattern IGNORED = Pattern.compile("\\..*|_[^=]*|.*\\.(tmp|copying|_COPYING_)");
    private static final Pattern TRANSACTIONAL =
            Pattern.compile("_delta_log|\\.hoodie|(base_\\d{7,}|(delete_)?delta_\\d+_\\d+)(_.*)?");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+");

    private Listing() {}

    /** The files with content at or under a path, in name order. */
    static List<DataFile> files(Path location) throws IOException {
        if (!location.getFileSystem().exists(location)) {
            throw new UsageException(DataFile.shown(location) + " does not exist");
        }
        List<DataFile> files = new ArrayList<>();
        collect(location.getFileSystem().getFileStatus(location), partitionsOf(location), files);
        return files;
    }

    /** The partitions that a folder's path, or that of a file's folder, ends in. */
    static Map<String, String> partitionsOf(Path location) throws IOException {
        FileStatus status = location.getFileSystem().getFileStatus(location);
        return partitionsAt(status.isDir() ? status.getPath() : status.getPath().getParent());
    }

    private static Map<String, String> partitionsAt(Path folder) {
        Path parent = folder.getParent();
        return parent == null || folder.getName().indexOf('=') < 1 ? Map.of() : with(partitionsAt(parent), folder);
    }

    private static void collect(FileStatus status, Map<String, String> partitions, List<DataFile> files)
            throws IOException {
        if (!status.isDir()) {
            if (status.getLen() > 0) {
                files.add(new DataFile(status.getPath(), status.getLen(), status.getModificationTime(), partitions));
            }
            return;
        }
        List<FileStatus> entries = new ArrayList<>(Folders.list(status.getPath()));
        entries.sort(Comparator.comparing(entry -> entry.getPath().getName()));
        for (FileStatus entry : entries) {
            String name = entry.getPath().getName();
            if (entry.isDir() ? TRANSACTIONAL.matcher(name).matches() : name.endsWith(".metadata.json")) {
                throw new UsageException(DataFile.shown(status.getPath()) + " is a transactional table (it holds "
                        + name + "), whose files include replaced rows. Export it as plain files first");
            }
            if (!IGNORED.matcher(name).matches()) {
                collect(entry, entry.isDir() ? with(partitions, entry.getPath()) : partitions, files);
            }
        }
    }

    private static Map<String, String> with(Map<String, String> partitions, Path folder) {
        String name = folder.getName();
        int equals = name.indexOf('=');
        if (equals < 1) {
            return partitions;
        }
        Map<String, String> more = new LinkedHashMap<>(partitions);
        more.put(unescape(name.substring(0, equals)), unescape(name.substring(equals + 1)));
        return more;
    }

    /** Unlike in a URL, a plus sign and a lone percent sign stand for themselves. */
    private static String unescape(String text) {
        return ESCAPES.matcher(text)
                .replaceAll(escapes -> Matcher.quoteReplacement(
                        new String(HexFormat.of().withPrefix("%").parseHex(escapes.group()), UTF_8)));
    }
}
