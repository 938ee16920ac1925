package dev.lockstep.reconcile;

/**
 * What is remembered of one key group, under the group's own key.
 *
 * @param generation which filling of the table this state describes; a bootstrap starts a new one
 * @param replaying whether the sinks may hold writes that this state does not know of
 */
record GroupState(String generation, boolean replaying, Truncates truncates) {
    GroupState withReplaying(boolean now) {
        return new GroupState(generation, now, truncates);
    }

    GroupState withTruncates(Truncates now) {
        return new GroupState(generation, replaying, now);
    }
}
