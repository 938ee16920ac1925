package dev.lockstep.verify.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.lockstep.format.JsonRows;
import dev.lockstep.index.Edit;
import dev.lockstep.index.Target;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.index.DocumentRows;
import dev.lockstep.scan.index.Marks;
import dev.lockstep.scan.index.StoredDocument;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A document as a scan found it, packed into a row so that it can be joined with the table. */
record Found(Row packed) {
    static final Schema LAYOUT = new Schema(
            List.of(
                    new Column("id", ColumnType.STRING),
                    new Column("routing", ColumnType.STRING),
                    new Column("version", ColumnType.of(Kind.BIGINT)),
                    new Column("state", ColumnType.STRING),
                    new Column("day", ColumnType.STRING),
                    new Column("content", ColumnType.of(Kind.BYTES))),
            List.of());

    /** No UTF-8 holds this byte. */
    private static final byte[] BEFORE_ROUTING = {(byte) 0xff};

    /** Each state, with what its {@link #content} is. */
    enum State {
        /** The row. */
        LIVE,
        /** The row. The flag is neither 1 nor 0. */
        UNMARKED,
        /** The source. */
        FLAGGED,
        /** The reason. */
        UNREADABLE
    }

    /** Packs the documents of a target, with or without the flagged ones. */
    record Packer(Target target, boolean withFlagged) implements DocumentRows {
        @Override
        public Function<StoredDocument, @Nullable Row> open() {
            Schema schema = target.schema();
            JsonRows rows = new JsonRows(schema.asStored(), target.index().fields());
            Function<byte[], Marks> marksOf = Marks.reader(target.index());
            RowBuilder builder = new RowBuilder(LAYOUT);
            return document -> {
                try {
                    byte[] source = document.requireSource();
                    Marks marks = marksOf.apply(source);
                    if (marks.isFlagged()) {
                        return withFlagged ? pack(builder, document, State.FLAGGED, null, source) : null;
                    }
                    State state = marks.isLive() ? State.LIVE : State.UNMARKED;
                    return pack(
                            builder,
                            document,
                            state,
                            marks.day(),
                            rows.read(source).bytes());
                } catch (BadInputException e) {
                    return pack(
                            builder,
                            document,
                            State.UNREADABLE,
                            null,
                            e.reason().getBytes(UTF_8));
                }
            };
        }

        private static Row pack(
                RowBuilder builder, StoredDocument document, State state, @Nullable String day, byte[] content) {
            return builder.of(Arrays.<@Nullable Object>asList(
                    document.id(), document.routing(), document.version(), state.name(), day, content)::get);
        }
    }

    byte[] id() {
        return packed.binary().getBinary(0);
    }

    /** The id, unless the document is routed: then it is another document than the one that we would write. */
    byte[] address() {
        return packed.isNull(1)
                ? id()
                : Bytes.concat(id(), BEFORE_ROUTING, packed.binary().getBinary(1));
    }

    long version() {
        return packed.binary().getLong(2);
    }

    State state() {
        return State.valueOf(requireNonNull(text(3)));
    }

    byte[] content() {
        return packed.binary().getBinary(5);
    }

    boolean holds(Row row) {
        return state() != State.FLAGGED && Arrays.equals(content(), row.bytes());
    }

    /** The row of a document that is live or unmarked. */
    Row row(Schema schema) {
        return new Row(content(), schema.size());
    }

    /** A moment of the document's day, or the present if it names none. */
    long time(Target target) {
        try {
            String day = text(4);
            return day == null ? System.currentTimeMillis() : target.startOf(LocalDate.parse(day));
        } catch (DateTimeException | ArithmeticException notADay) {
            return System.currentTimeMillis();
        }
    }

    /** Writes this source under the document's address; without one, it flags or removes the document. */
    Edit notLive(byte @Nullable [] source) {
        return new Edit(new RowKey(id()), id(), text(1), null, source, false, System.currentTimeMillis(), 0);
    }

    private @Nullable String text(int column) {
        return (String) packed.get(column, ColumnType.STRING);
    }
}
