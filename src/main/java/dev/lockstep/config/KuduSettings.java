package dev.lockstep.config;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Kudu.
 *
 * @param saslProtocolName the first part of the servers' Kerberos principals
 * @param login null uses the ticket cache or Flink's own login, if there is one
 */
public record KuduSettings(
        List<String> masters,
        Encryption encryption,
        boolean requireAuthentication,
        String saslProtocolName,
        @Nullable Login login)
        implements Serializable {
    static final String DEFAULT_SASL_PROTOCOL_NAME = "kudu";

    public static KuduSettings of(List<String> masters) {
        return new KuduSettings(masters, Encryption.OPTIONAL, false, DEFAULT_SASL_PROTOCOL_NAME, null);
    }

    /** A Kerberos login. The keytab is a local path on every machine that runs the job. */
    public record Login(String principal, String keytab) implements Serializable {}

    public enum Encryption {
        /** Whenever the server offers it. */
        OPTIONAL,
        /** Except on loopback. */
        REQUIRED_REMOTE,
        REQUIRED
    }
}
