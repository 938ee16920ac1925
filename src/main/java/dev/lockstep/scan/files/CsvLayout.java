package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;

/**
 * Separated values under a header.
 *
 * @param start the bytes of a byte order mark
 * @param allQuoted whether the writer quotes everything, so that quotes do not tell an empty string from NULL
 */
record CsvLayout(boolean gzip, int start, String separator, long headerLine, boolean allQuoted, List<Column> columns)
        implements Layout {
    /** Of those that fit equally well, the first wins. */
    private static final List<String> SEPARATORS = List.of("\t", ", ", ",", "; ", ";", "|");

    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final int SAMPLE_ROWS = 200;

    private record Sampled(long line, List<String> fields, boolean allQuoted) {
        boolean has(int field) {
            return field < fields.size() && !fields.get(field).isBlank();
        }
    }

    /** The head as one separator divides it. The table's rows are those of the most frequent width. */
    private record Reading(String separator, List<Sampled> rows, List<Sampled> table) {
        int width() {
            return table.isEmpty() ? 0 : table.get(0).fields().size();
        }

        int fit() {
            return width() > 1 ? table.size() : 0;
        }

        /** Only a header with a space after every separator says that the rows' spaces are no data. */
        boolean suitsHeaderIn(String text) {
            return separator.length() == 1
                    || text.lines()
                            .skip(header().line() - 1)
                            .limit(1)
                            .noneMatch(Pattern.compile(separator.charAt(0) + "[^ ]")
                                    .asPredicate());
        }

        /** The first row that names every column in use. An index column at the left may have no name. */
        Sampled header() {
            int[] used = IntStream.range(1, width())
                    .filter(field -> table.stream().anyMatch(row -> row.has(field)))
                    .toArray();
            return rows.stream()
                    .filter(row -> IntStream.of(used).allMatch(row::has))
                    .findFirst()
                    .orElse(table.get(0));
        }
    }

    /** The head has one character for each byte. */
    static CsvLayout of(boolean gzip, String head) {
        String text = Strings.CS.removeStart(head, BYTE_ORDER_MARK);
        int start = head.length() - text.length();
        Reading best = SEPARATORS.stream()
                .map(separator -> read(text, separator))
                .filter(reading -> reading.fit() > 0 && reading.suitsHeaderIn(text))
                .max(Comparator.comparingInt(Reading::fit).thenComparingInt(Reading::width))
                .orElseGet(() -> read(text, ","));
        if (best.rows().isEmpty()) {
            if (!CharMatcher.anyOf(" \t\r\n,;|").matchesAllOf(text)) {
                throw new BadInputException("its first row is not valid CSV");
            }
            return new CsvLayout(gzip, start, ",", 0, false, List.of());
        }
        Sampled header = best.header();
        return new CsvLayout(
                gzip,
                start,
                best.separator(),
                header.line(),
                best.table().stream().allMatch(Sampled::allQuoted),
                header.fields().stream().map(CsvLayout::column).toList());
    }

    private static Column column(String name) {
        byte[] bytes = name.getBytes(ISO_8859_1);
        if (!Utf8.isWellFormed(bytes) || name.indexOf(0) >= 0) {
            throw new BadInputException("its header is not UTF-8 text. Save it as UTF-8");
        }
        return new Column(CharMatcher.whitespace().trimFrom(new String(bytes, UTF_8)), ColumnType.STRING);
    }

    private static Reading read(String text, String separator) {
        List<Sampled> rows = sample(text, separator);
        List<Sampled> table = rows.stream()
                .collect(groupingBy(row -> row.fields().size()))
                .values()
                .stream()
                .max(Comparator.<List<Sampled>>comparingInt(List::size)
                        .thenComparingInt(group -> group.get(0).fields().size()))
                .orElse(List.of());
        return new Reading(separator, rows, table);
    }

    private static List<Sampled> sample(String text, String separator) {
        List<Sampled> rows = new ArrayList<>();
        Iterator<CsvFields> records =
                CsvFields.read(new StringReader(text), separator).iterator();
        try {
            while (rows.size() < SAMPLE_ROWS && records.hasNext()) {
                CsvFields fields = records.next();
                if (!fields.isBlankFrom(0)) {
                    rows.add(new Sampled(
                            fields.line(),
                            IntStream.range(0, fields.count())
                                    .mapToObj(field -> new String(
                                            fields.bytes(), fields.start(field), fields.length(field), ISO_8859_1))
                                    .toList(),
                            IntStream.range(0, fields.count()).allMatch(fields::isQuoted)));
                }
            }
            return rows;
        } catch (CsvParseException e) {
            // Quotes that end before another separator than this one.
            return rows;
        }
    }

    /** A quoted value may hold line breaks, so only the start is known to begin a row. */
    @Override
    public long boundary(DataFile file, long from) {
        return file.size();
    }

    @Override
    public Records open(FileSplit split) throws IOException {
        return new CsvRecords(split, this);
    }
}
