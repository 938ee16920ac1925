package dev.lockstep.source.scan;

import org.apache.flink.api.connector.source.SourceEvent;

/** A reader has emitted all that it will of an {@link Assignment}. */
record PieceEnded(String splitId, boolean expired) implements SourceEvent {}
