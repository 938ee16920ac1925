package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.lockstep.format.Lines;
import java.io.ByteArrayOutputStream;
import java.io.Reader;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The fields of one CSV record, reused for the next. The parser is given one character for each byte, which is safe
 * because separators and quotes are ASCII, so the fields are the file's own bytes and are never decoded.
 */
final class CsvFields extends CsvCallbackHandler<CsvFields> {
    private static final int MAX_FIELDS = 16_384;

    private final boolean padded;
    private final BitSet quoted = new BitSet();
    private byte[] bytes = new byte[1024];
    private int[] starts = new int[64];
    private int count;
    private long line;

    CsvFields(boolean padded) {
        this.padded = padded;
    }

    /** A space at the separator's end is dropped where a row has it. */
    static CsvReader<CsvFields> read(Reader latin1, String separator) {
        boolean padded = separator.endsWith(" ");
        return CsvReader.builder()
                .fieldSeparator(separator.charAt(0))
                .trimWhitespacesAroundQuotes(padded)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Lines.MAX_BYTES)
                .build(new CsvFields(padded), latin1);
    }

    long line() {
        return line;
    }

    int count() {
        return count;
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int field) {
        return starts[field];
    }

    int length(int field) {
        return starts[field + 1] - starts[field];
    }

    boolean isQuoted(int field) {
        return quoted.get(field);
    }

    /** Whether nothing but spaces is in this field and the ones after it. */
    boolean isBlankFrom(int field) {
        for (int at = starts[field]; at < starts[count]; at++) {
            if (bytes[at] != ' ' && bytes[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    /** The record as it was in the file, without its line end. */
    byte[] original(String separator) {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        for (int field = 0; field < count; field++) {
            String quote = isQuoted(field) ? "\"" : "";
            record.writeBytes(((field == 0 ? "" : separator) + quote).getBytes(UTF_8));
            for (int at = starts[field]; at < starts[field + 1]; at++) {
                record.write(bytes[at]);
                if (bytes[at] == '"' && isQuoted(field)) {
                    record.write('"');
                }
            }
            record.writeBytes(quote.getBytes(UTF_8));
        }
        return record.toByteArray();
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        count = 0;
        quoted.clear();
    }

    @Override
    protected void addField(char[] characters, int from, int size, boolean inQuotes) {
        int padding = padded && count > 0 && !inQuotes && size > 0 && characters[from] == ' ' ? 1 : 0;
        int offset = from + padding;
        int length = size - padding;
        int start = starts[count];
        if (count == MAX_FIELDS || start + length > Lines.MAX_BYTES) {
            throw new CsvParseException(
                    "a row has over " + MAX_FIELDS + " fields or " + (Lines.MAX_BYTES >> 20) + " MiB");
        }
        if (start + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (start + length));
        }
        if (count + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        byte[] target = bytes;
        for (int at = 0; at < length; at++) {
            target[start + at] = (byte) characters[offset + at];
        }
        if (inQuotes) {
            quoted.set(count);
        }
        starts[++count] = start + length;
    }

    @Override
    protected RecordType getRecordType() {
        return count == 0 ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    @Override
    protected void setComment(char[] characters, int offset, int length) {}

    @Override
    protected void setEmpty() {}

    @Override
    protected CsvFields buildRecord() {
        return this;
    }
}
