package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.lockstep.model.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.util.Iterator;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The rows under a CSV file's header. */
final class CsvRecords implements Records {
    /**
     * A line put after the file's last. The parser lets an open quote run to the end, which would swallow rows without
     * a word; then it swallows this line too. No UTF-8 text holds the byte.
     */
    private static final byte[] END = {'\n', (byte) 0xFF};

    private final FileSplit split;
    private final CsvLayout layout;
    private final TextStream text;
    private final Iterator<CsvFields> records;
    private final int named;
    private CsvFields fields = new CsvFields(false);
    private boolean fitsHeader;
    private boolean ended;

    CsvRecords(FileSplit split, CsvLayout layout) throws IOException {
        this.split = split;
        this.layout = layout;
        this.text = new TextStream(split.file(), layout.gzip(), 0);
        text.content().skipNBytes(layout.start());
        this.records = CsvFields.read(
                        new InputStreamReader(
                                new SequenceInputStream(text.content(), new ByteArrayInputStream(END)), ISO_8859_1),
                        layout.separator())
                .iterator();
        int last = layout.columns().size();
        while (last > 0 && layout.columns().get(last - 1).name().isEmpty()) {
            last--;
        }
        this.named = last;
    }

    @Override
    public boolean advance() throws IOException {
        while (!ended) {
            fields = nextRecord();
            int last = fields.start(fields.count()) - 1;
            if (last >= 0 && fields.bytes()[last] == END[1]) {
                if (last > 0 && fields.bytes()[last - 1] == END[0]) {
                    throw new IOException("a quote in the row at line " + fields.line() + " is never closed");
                }
                ended = fields.count() == 1 && last == 0 && !records.hasNext();
            }
            if (!ended && fields.line() > layout.headerLine() && !fields.isBlankFrom(0)) {
                int columns = layout.columns().size();
                fitsHeader = fields.count() >= named && (fields.count() <= columns || fields.isBlankFrom(columns));
                return true;
            }
        }
        return false;
    }

    private CsvFields nextRecord() throws IOException {
        try {
            return records.next();
        } catch (CsvParseException e) {
            throw new IOException(
                    "the row at line " + fields.line() + " is not valid CSV. A quote within quotes has to be doubled ("
                            + ExceptionUtils.getRootCause(e).getMessage() + ")",
                    e);
        }
    }

    @Override
    public void give(int column, ValueSink sink) {
        if (!fitsHeader) {
            throw new BadInputException("the row has " + fields.count() + " fields and the header has " + named
                    + ". A value that holds the separator needs quotes");
        }
        int field = split.fields()[column];
        int start = fields.start(field);
        int length = fields.length(field);
        boolean bare = !fields.isQuoted(field) || layout.allQuoted();
        if (bare && (length == 0 || HiveTextLayout.isNull(fields.bytes(), start, length))) {
            sink.value(null);
        } else {
            sink.text(fields.bytes(), start, length);
        }
    }

    @Override
    public String place() {
        return "line " + fields.line();
    }

    @Override
    public byte[] original() {
        return fields.original(layout.separator());
    }

    @Override
    public double fractionRead() {
        return text.fractionOf(split);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
