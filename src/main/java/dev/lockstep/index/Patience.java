package dev.lockstep.index;

import dev.lockstep.model.StopException;
import dev.lockstep.scan.index.Elasticsearch;
import dev.lockstep.scan.index.Failure;
import dev.lockstep.scan.index.Reply;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.elasticsearch.client.Request;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Waits out outages, overload and blocks for as long as they last, and says so. Not thread-safe. */
final class Patience {
    private static final Logger LOG = LoggerFactory.getLogger(Patience.class);
    private static final Set<String> BLOCKS = Set.of("cluster_block_exception", "index_closed_exception");
    private static final Set<String> MISSING = Set.of("index_not_found_exception", "invalid_index_name_exception");
    private static final Duration FIRST_TIMEOUT = Duration.ofSeconds(15);
    private static final int MAX_TIMEOUT_DOUBLINGS = 4;
    private static final long FIRST_PAUSE_MILLIS = 25;
    private static final long MAX_PAUSE_MILLIS = 2000;
    private static final long STALLED_AFTER_MILLIS = 2000;
    private static final long LOG_EVERY_MILLIS = 30_000;

    private final Target target;
    private final Elasticsearch client;
    private final LongConsumer stalledMillis;
    private String cause = "";
    private long waitingSince;
    private long lastLogged;
    private long pauseMillis = FIRST_PAUSE_MILLIS;
    private int timeouts;
    private boolean wasMissing;
    private boolean isMissing;

    Patience(Target target, Elasticsearch client, LongConsumer stalledMillis) {
        this.target = target;
        this.client = client;
        this.stalledMillis = stalledMillis;
    }

    /** A success, a 413, or the 404 of a HEAD; or null, after a pause, when the request has to be made again. */
    @Nullable
    Reply send(Request request) throws InterruptedIOException {
        if (waitingSince == 0) {
            waitingSince = System.currentTimeMillis();
            cause = "no answer yet";
        }
        try {
            Reply reply = client.send(request, FIRST_TIMEOUT.multipliedBy(1L << timeouts), this::report);
            boolean absent = reply.status() == 404 && request.getMethod().equals("HEAD");
            if (reply.isOk() || reply.status() == 413 || absent) {
                return reply;
            }
            if (!willPass(reply.failure())) {
                throw refused(reply.failure());
            }
        } catch (IOException e) {
            if (ExceptionUtils.indexOfType(e, CertificateException.class) >= 0) {
                throw new StopException("the certificate of " + client + " is not trusted", e);
            }
            if (e instanceof SocketTimeoutException) {
                timeouts = Math.min(timeouts + 1, MAX_TIMEOUT_DOUBLINGS);
            }
            cause = ExceptionUtils.getMessage(e);
        }
        pause();
        return null;
    }

    /** Whether trying again can help. False blames the document; a failure that no document can escape is thrown. */
    boolean willPass(Failure failure) {
        cause = failure.toString();
        if (MISSING.contains(failure.type())) {
            // A request can meet the old index just as a reindex replaces it. The next one finds the new index.
            if (wasMissing) {
                throw target.missing();
            }
            isMissing = true;
            return true;
        }
        if (BLOCKS.contains(failure.type())) {
            cause = failure.withReason();
            return true;
        }
        if (failure.status() == 403 || failure.type().equals("security_exception")) {
            throw new StopException("the credentials do not allow writing to " + target.writeAlias()
                    + ", the alias of index " + target.name() + ": " + failure.withReason());
        }
        return failure.status() == 408 || failure.status() == 429 || failure.status() >= 500;
    }

    void pauseAfterUnreadableAnswer() throws InterruptedIOException {
        cause = "an answer that is not Elasticsearch's";
        pause();
    }

    void pause() throws InterruptedIOException {
        wasMissing = isMissing;
        isMissing = false;
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        pauseMillis = Math.min(2 * pauseMillis, MAX_PAUSE_MILLIS);
        report();
    }

    void succeeded() {
        if (lastLogged != 0) {
            LOG.info("Index {} takes writes again", target.name());
        }
        waitingSince = 0;
        lastLogged = 0;
        pauseMillis = FIRST_PAUSE_MILLIS;
        timeouts = 0;
        wasMissing = false;
        stalledMillis.accept(0);
    }

    StopException refused(Failure failure) {
        return new StopException(client + " refuses requests to index " + target.name() + ": " + failure);
    }

    private void report() {
        long now = System.currentTimeMillis();
        if (now - waitingSince < STALLED_AFTER_MILLIS) {
            return;
        }
        stalledMillis.accept(now - waitingSince);
        if (now - lastLogged >= LOG_EVERY_MILLIS) {
            lastLogged = now;
            LOG.warn("Waiting for index {} since {} s: {}", target.name(), (now - waitingSince) / 1000, cause);
        }
    }
}
