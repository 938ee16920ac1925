package dev.lockstep.scan.index;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Why a request or one of its items failed.
 *
 * @param reason can quote a row, so {@link #toString} leaves it out
 */
public record Failure(int status, String type, String reason) {
    public static Failure of(int status, JsonNode error) {
        StringBuilder reason = new StringBuilder(error.path("reason").asText(error.asText()));
        for (JsonNode cause = error.path("caused_by"); cause.isObject(); cause = cause.path("caused_by")) {
            reason.append(": ").append(cause.path("reason").asText());
        }
        return new Failure(status, error.path("type").asText(), reason.toString());
    }

    public String withReason() {
        return reason.isEmpty() ? toString() : this + ": " + reason;
    }

    @Override
    public String toString() {
        return type.isEmpty() ? "status " + status : type + " (" + status + ")";
    }
}
