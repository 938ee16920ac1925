package dev.lockstep.model;

import java.io.Serializable;

public record Column(String name, ColumnType type) implements Serializable {}
