package dev.lockstep.faults;

import static dev.lockstep.faults.Feed.Kind.FILES;
import static dev.lockstep.faults.Feed.Kind.KAFKA;

import java.util.List;

/** Every kind of fault, with the episode that injects it. An episode leaves no job running. */
@SuppressWarnings("ImmutableEnumChecker") // The episodes are static methods.
enum Fault {
    KILL_AT_RANDOM(Kills::atRandom),
    KILL_IN_CHECKPOINT(Kills::inCheckpoint),
    KILL_IN_COMPACTION(Kills::inCompaction),
    KILL_IN_PUBLISH(Kills::inPublish),
    KILL_IN_BOOTSTRAP(CommandKills::inBootstrap),
    KILL_IN_REINDEX(CommandKills::inReindex),
    KILL_IN_REPAIR(CommandKills::inRepair),
    CHANGE_AND_BACK(Replays::changeAndBack),
    INSERT_AND_DELETE(Replays::insertAndDelete),
    INDEX_DOWN(IndexFaults::down),
    ITEMS_429(IndexFaults::busyItems),
    BULK_413(IndexFaults::tooLarge),
    BULK_503(IndexFaults::unavailable),
    WRITE_BLOCK(IndexFaults::writeBlock),
    BULK_UNANSWERED(IndexFaults::unanswered),
    BULK_LANDS_LATE(IndexFaults::landsLate),
    INDEX_DELETED(IndexStops::deleted),
    WRONG_CREDENTIALS(IndexStops::wrongCredentials),
    DOCUMENT_REJECTED(IndexStops::rejected),
    BROKER_RESTART(KafkaFaults::brokerRestart, KAFKA),
    ADDED_PARTITION(KafkaFaults::addedPartition, KAFKA),
    ABORTED_TRANSACTION(KafkaFaults::abortedTransaction, KAFKA),
    RECREATED_TOPIC(KafkaFaults::recreatedTopic, KAFKA),
    LOST_OFFSETS(KafkaFaults::lostOffsets, KAFKA),
    FULL_DISK(FullDisk::strike),
    HALF_WRITTEN_FILE(FileFaults::halfWritten, FILES),
    GROWING_FILE(FileFaults::growing, FILES),
    FILE_OUT_OF_ORDER(FileFaults::outOfOrder, FILES);

    private final Episode episode;
    private final List<Feed.Kind> sources;

    interface Episode {
        /** Gives whether the fault was seen to take effect. A kill can come too late. */
        boolean play(Run run) throws Exception;
    }

    Fault(Episode episode, Feed.Kind... onlyFor) {
        this.episode = episode;
        this.sources = List.of(onlyFor.length == 0 ? Feed.Kind.values() : onlyFor);
    }

    List<Feed.Kind> sources() {
        return sources;
    }

    boolean strike(Run run) throws Exception {
        return episode.play(run);
    }
}
