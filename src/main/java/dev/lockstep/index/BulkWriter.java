package dev.lockstep.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.Lists;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import dev.lockstep.scan.index.Elasticsearch;
import dev.lockstep.scan.index.Failure;
import dev.lockstep.scan.index.Reply;
import dev.lockstep.scan.index.StoredDocument;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.util.function.ThrowingConsumer;
import org.elasticsearch.client.Request;
import org.jspecify.annotations.Nullable;

/** Applies edits in bulks, one at a time, and judges each item by itself. Not thread-safe. */
public final class BulkWriter implements Closeable {
    private static final int MAX_BULK_BYTES = 4 << 20;
    private static final int MIN_BULK_BYTES = 16 << 10;
    private static final Pattern VERSION_IN_THE_WAY = Pattern.compile(".*current version \\[(\\d+)]", Pattern.DOTALL);

    private final Target target;
    private final Versioning versions;
    private final ThrowingConsumer<DeadLetter, IOException> rejected;
    private final Elasticsearch client;
    private final Patience patience;
    private final Documents documents;
    private final MultiGet multiGet;
    private final Deque<Edit> ready = new ArrayDeque<>();
    private final Deque<Edit> toFlag = new ArrayDeque<>();
    private int maxBulkBytes = MAX_BULK_BYTES;
    private int bulkBytes = MAX_BULK_BYTES;

    /**
     * @param rejected takes the documents that the index will never accept
     * @param stalledMillis is told for how long the index has not taken a request, and 0 once it has
     */
    public BulkWriter(
            Target target,
            Versioning versions,
            ThrowingConsumer<DeadLetter, IOException> rejected,
            LongConsumer stalledMillis) {
        this.target = target;
        this.versions = versions;
        this.rejected = rejected;
        this.client = new Elasticsearch(target.server());
        this.patience = new Patience(target, client, stalledMillis);
        this.documents = new Documents(target);
        this.multiGet = new MultiGet(target, patience);
    }

    /** Returns when the index has taken or rejected every edit. No two may be for the same document. */
    public void write(Collection<Edit> edits) throws IOException {
        // Lucene looks up each id, and neighbours share the blocks that it has to read.
        edits.stream().sorted(Comparator.comparing(Edit::key)).forEach(this::enqueue);
        while (!ready.isEmpty() || !toFlag.isEmpty()) {
            if (!toFlag.isEmpty()) {
                prepareFlags();
            }
            while (!ready.isEmpty()) {
                send(BulkBody.take(ready, bulkBytes, versions.next(), target, documents));
            }
        }
    }

    /** What the index holds for each key, in real time and in their order. */
    public List<StoredDocument> read(List<RowKey> keys) throws IOException {
        Deque<Edit> rest = new ArrayDeque<>();
        keys.forEach(key -> rest.add(Edit.of(new Write(key, null, 0))));
        List<StoredDocument> documents = new ArrayList<>();
        while (!rest.isEmpty()) {
            for (StoredDocument stored : multiGet.head(rest)) {
                rest.remove();
                documents.add(stored);
            }
        }
        return documents;
    }

    /** Whether the write alias of another target on this server exists. */
    boolean finds(Target other) throws IOException {
        Reply reply = null;
        while (reply == null) {
            reply = patience.send(new Request("HEAD", other.writePath()));
        }
        patience.succeeded();
        return reply.isOk();
    }

    private void enqueue(Edit edit) {
        if (target.flags()) {
            (edit.hasContent() ? ready : toFlag).add(edit);
        } else {
            ready.add(edit.live() ? edit : edit.with(null, null));
        }
    }

    /** A flag is a whole document too: a partial update has no external version, and could flag a newer row. */
    private void prepareFlags() throws IOException {
        for (StoredDocument stored : multiGet.head(toFlag)) {
            Edit delete = toFlag.remove();
            byte[] flagged = stored.source() == null ? null : documents.flagged(stored.source(), delete);
            if (flagged != null) {
                ready.add(delete.with(null, flagged));
            } else if (stored.source() == null) {
                // There is nothing to flag, but the delete's version keeps out a crashed job's bulk that lands late.
                ready.add(delete.with(null, null));
            }
        }
    }

    private void send(BulkBody bulk) throws IOException {
        Reply reply = patience.send(bulk.request());
        if (reply == null) {
            // Some proxies answer a body that is too large by hanging up, and a busy server takes a small one sooner.
            bulkBytes = Math.min(maxBulkBytes, Math.max(MIN_BULK_BYTES, bulkBytes / 2));
            putBack(bulk.edits());
        } else if (reply.isOk()) {
            bulkBytes = Math.min(maxBulkBytes, bulkBytes + bulkBytes / 4 + 1);
            judge(bulk.edits(), failures(reply));
        } else if (bulk.edits().size() == 1) {
            reject(bulk.edits().get(0), "the document is larger than the server accepts (413)");
            patience.succeeded();
        } else {
            // The last document may be the cause, so the limit for good is half the body and not half the limit.
            maxBulkBytes = Math.min(maxBulkBytes, bulk.bytes() / 2);
            bulkBytes = Math.min(bulkBytes, bulk.bytes()) / 2;
            putBack(bulk.edits());
        }
    }

    private void judge(List<Edit> edits, List<@Nullable Failure> failures) throws IOException {
        if (failures.size() != edits.size()) {
            putBack(edits);
            patience.pauseAfterUnreadableAnswer();
            return;
        }
        List<Edit> again = new ArrayList<>();
        for (int item = 0; item < edits.size(); item++) {
            Failure failure = failures.get(item);
            if (failure == null) {
                continue;
            }
            if (failure.status() == 409) {
                resolveConflict(edits.get(item), failure);
            } else if (patience.willPass(failure)) {
                again.add(edits.get(item));
            } else {
                reject(edits.get(item), failure.withReason());
            }
        }
        if (again.size() < edits.size()) {
            patience.succeeded();
        }
        if (!again.isEmpty()) {
            putBack(again);
            patience.pause();
        }
    }

    private void resolveConflict(Edit edit, Failure conflict) throws IOException {
        if (versions == Versioning.REPAIR) {
            return;
        }
        Matcher version = VERSION_IN_THE_WAY.matcher(conflict.reason());
        if (version.lookingAt() && Long.parseLong(version.group(1)) < Long.MAX_VALUE) {
            ready.add(edit.above(Long.parseLong(version.group(1))));
        } else {
            reject(edit, conflict.withReason());
        }
    }

    private void reject(Edit edit, String reason) throws IOException {
        if (!edit.live() && edit.row() != null) {
            // The row that the flag carried is refused, but what the index holds still has to be flagged.
            enqueue(edit.with(null, null));
            return;
        }
        String origin = "index " + target.name() + ", document " + new String(edit.id(), UTF_8);
        rejected.accept(new DeadLetter(
                DeadLetter.Kind.DOCUMENT, reason, origin, edit.key().bytes(), documents.bytes(edit), edit.time()));
    }

    private void putBack(List<Edit> edits) {
        Lists.reverse(edits).forEach(ready::addFirst);
    }

    /** Each item's failure, or null for a success. Deleting a missing document is a 404 without an error. */
    private static List<@Nullable Failure> failures(Reply reply) throws IOException {
        List<@Nullable Failure> failures = new ArrayList<>();
        try (JsonParser json = reply.parser()) {
            int status = 0;
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_NUMBER_INT && "status".equals(json.currentName())) {
                    status = json.getIntValue();
                    failures.add(null);
                } else if (token == JsonToken.START_OBJECT && "error".equals(json.currentName()) && status != 0) {
                    failures.set(failures.size() - 1, Failure.of(status, json.readValueAsTree()));
                }
            }
        } catch (JsonProcessingException notJson) {
            failures.clear();
        }
        return failures;
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
