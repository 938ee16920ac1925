package dev.lockstep.source.scan;

import java.io.Serializable;
import org.apache.flink.api.connector.source.SourceSplit;

/** One handing out of a piece. The id is never used twice, so a late report about an earlier one is told apart. */
record Assignment<T>(String splitId, Piece<T> piece) implements SourceSplit, Serializable {}
