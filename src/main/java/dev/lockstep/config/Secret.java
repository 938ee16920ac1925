package dev.lockstep.config;

import java.io.Serializable;

/** A credential, which prints as stars. */
public record Secret(String reveal) implements Serializable {
    @Override
    public String toString() {
        return "******";
    }
}
