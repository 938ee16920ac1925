package dev.lockstep.config;

import java.io.Serializable;
import java.time.Duration;

public record ParquetSettings(Duration compactEvery, int buckets) implements Serializable {
    public static final ParquetSettings DEFAULT = new ParquetSettings(Duration.ofHours(1), 2);
}
