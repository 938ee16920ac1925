package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.StopException;
import java.io.IOException;
import java.util.regex.Pattern;

/** Tells a file's format by its first bytes, since Hive and Impala give their files no extension. */
final class Formats {
    private static final int HEAD_BYTES = 1 << 18;
    private static final String BEFORE_JSON = "(?:\u00ef\u00bb\u00bf)?\\s*";
    private static final Pattern JSON_OBJECT = Pattern.compile(BEFORE_JSON + "\\{\\s*[\"}]");
    private static final Pattern JSON_ARRAY = Pattern.compile(BEFORE_JSON + "\\[\\s*\\{");
    private static final Pattern JSON_NAME = Pattern.compile("(?i).*\\.(jsonl|ndjson|json)(\\.gz)?");
    private static final Pattern HIVE_TEXT = Pattern.compile("[\r\n]*+[^\n\001]*+\001");
    private static final Pattern OTHER_COMPRESSION =
            Pattern.compile("(?i).*\\.(deflate|snappy|bz2|zst|lz4|lzo|xz|zip)");

    /** Excel, Avro, sequence files and RCFile. */
    private static final Pattern OTHER_FORMAT = Pattern.compile("PK\003\004|Obj\001|SEQ\006|RCF\001");

    private Formats() {}

    static Layout layoutOf(DataFile file) throws IOException {
        try {
            String head = head(file, false);
            // Text can begin with either magic word too, but holds no zero byte.
            boolean binary = head.indexOf(0) >= 0;
            if (binary && head.startsWith("PAR1")) {
                return ParquetLayout.of(file);
            }
            if (binary && head.startsWith("ORC")) {
                return OrcLayout.of(file);
            }
            boolean gzip = head.startsWith("\u001f\u008b");
            return ofText(file, gzip, gzip ? head(file, true) : head);
        } catch (StopException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw file.damaged(e);
        }
    }

    private static Layout ofText(DataFile file, boolean gzip, String head) throws IOException {
        String name = file.path().getName();
        if (OTHER_COMPRESSION.matcher(name).matches()) {
            throw new BadInputException("text has to be plain or compressed with gzip");
        }
        if (head.startsWith("\u00ff\u00fe") || head.startsWith("\u00fe\u00ff")) {
            throw new BadInputException("it is UTF-16 text. Save it as UTF-8");
        }
        if (OTHER_FORMAT.matcher(head).lookingAt()) {
            throw new BadInputException("it is not Parquet, ORC or text. Save it as one of them, such as CSV");
        }
        if (JSON_ARRAY.matcher(head).lookingAt()) {
            throw new BadInputException("it is a JSON array. JSON Lines has one object on each line");
        }
        if (JSON_OBJECT.matcher(head).lookingAt() || JSON_NAME.matcher(name).matches()) {
            return JsonLayout.of(file, gzip);
        }
        return HIVE_TEXT.matcher(head).lookingAt() ? HiveTextLayout.of(file, gzip) : CsvLayout.of(gzip, head);
    }

    /** One character for each byte. */
    private static String head(DataFile file, boolean gzip) throws IOException {
        try (TextStream text = new TextStream(file, gzip, 0)) {
            return new String(text.content().readNBytes(HEAD_BYTES), ISO_8859_1);
        }
    }
}
