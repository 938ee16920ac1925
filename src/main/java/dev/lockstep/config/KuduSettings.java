package dev.lockstep.config;

import java.io.Serializable;
import java.util.List;

/** How to reach Kudu. */
public record KuduSettings(List<String> masters) implements Serializable {}
