package dev.lockstep.demo.events;

/**
 * One entry of the database's log.
 *
 * @param sequence its place in the log
 * @param before the row's revision before it
 * @param after the row's revision after it
 */
public record Step(int sequence, Operation operation, int key, int before, int after) {
    public enum Operation {
        INSERT,
        UPDATE,
        DELETE
    }

    /** A key stays in one partition. */
    public int partition(int partitions) {
        return key % partitions;
    }

    /** How many records it makes in a topic of Debezium's, where a tombstone follows each delete. */
    public int records() {
        return operation == Operation.DELETE ? 2 : 1;
    }
}
