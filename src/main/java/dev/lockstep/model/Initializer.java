package dev.lockstep.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks a method that Flink calls before any other, so that NullAway accepts the fields it sets. */
@Target(ElementType.METHOD)
public @interface Initializer {}
