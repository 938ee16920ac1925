package dev.lockstep.faults;

import static java.util.Objects.requireNonNull;

import dev.lockstep.testing.Events;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A feed of Debezium events, which come shuffled, late and again, with a malformed one now and then. */
abstract class EventFeed implements Feed {
    static final String MALFORMED = "{malformed ";

    private static final int REPEATED_EVERY = 3;

    final Random random;

    private final List<Parcel> late = new ArrayList<>();
    private final List<Parcel> sent = new ArrayList<>();
    private final Set<String> malformed = new HashSet<>();
    private boolean wellFormed;

    /** @param deletedKey set for a delete that a tombstone directly follows */
    record Parcel(String event, @Nullable String deletedKey) {}

    EventFeed(Random random) {
        this.random = random;
    }

    abstract void send(List<Parcel> parcels) throws IOException;

    @Override
    public void deliver(List<Step> steps) throws IOException {
        List<Parcel> parcels = new ArrayList<>(late);
        late.clear();
        parcels(steps).forEach(parcel -> (random.nextInt(10) == 0 ? late : parcels).add(parcel));
        parcels.addAll(repeats(steps.size() / REPEATED_EVERY));
        sent.addAll(parcels);
        if (!wellFormed && random.nextInt(3) == 0) {
            String line = MALFORMED + sent.size();
            malformed.add(line);
            parcels.add(new Parcel(line, null));
        }
        Collections.shuffle(parcels, random);
        send(parcels);
    }

    @Override
    public void release() throws IOException {
        if (!late.isEmpty()) {
            deliver(List.of());
        }
    }

    void stayWellFormed() {
        wellFormed = true;
    }

    Set<String> malformed() {
        return malformed;
    }

    /** No event so far comes again. */
    void forget() {
        sent.clear();
        malformed.clear();
    }

    List<Parcel> parcels(List<Step> steps) {
        return steps.stream().map(this::parcel).toList();
    }

    private List<Parcel> repeats(int count) {
        return sent.isEmpty()
                ? List.of()
                : random.ints(count, 0, sent.size()).mapToObj(sent::get).toList();
    }

    private Parcel parcel(Step step) {
        String event = event(step);
        boolean tombstone = step.id() != null && step.value() == null && random.nextBoolean();
        return new Parcel(event, tombstone ? Events.key(requireNonNull(step.id())) : null);
    }

    static String event(Step step) {
        long now = System.currentTimeMillis();
        if (step.id() == null) {
            return Events.mysql("t", step.position(), now, "null", "null");
        }
        return step.value() == null
                ? Events.mysql("d", step.position(), now, Events.key(step.id()), "null")
                : Events.mysql("u", step.position(), now, "null", RowFiles.json(step.id(), step.value()));
    }
}
