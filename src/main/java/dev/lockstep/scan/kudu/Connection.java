package dev.lockstep.scan.kudu;

import dev.lockstep.config.KuduSettings;
import dev.lockstep.model.UsageException;
import java.io.Closeable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.kudu.client.AsyncKuduClient.EncryptionPolicy;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.slf4j.LoggerFactory;

/** A Kudu client, which closes when its last user does. */
final class Connection implements Closeable {
    /** Then the next user logs in afresh, so no Kerberos ticket grows old, and a job that has ended leaves no thread. */
    private static final long SHARED_FOR_SECONDS = 30;

    private static final Map<KuduSettings, Connection> SHARED = new HashMap<>();

    private final KuduClient client;
    private int users = 1;

    private Connection(KuduClient client) {
        this.client = client;
    }

    /** A client that has cached nothing, so that it sees which tablets there are now. */
    @SuppressWarnings("removal") // A cluster's Java 17 has no other way to hand Kudu a subject.
    static Connection fresh(KuduSettings settings) {
        KuduClient.KuduClientBuilder builder = new KuduClient.KuduClientBuilder(settings.masters())
                .saslProtocolName(settings.saslProtocolName())
                .requireAuthentication(settings.requireAuthentication())
                .encryptionPolicy(EncryptionPolicy.valueOf(settings.encryption().name()))
                .workerCount(Math.min(4, Runtime.getRuntime().availableProcessors()))
                .disableStatistics();
        return new Connection(
                settings.login() == null
                        ? builder.build()
                        : Subject.doAs(logIn(settings.login()), (PrivilegedAction<KuduClient>) builder::build));
    }

    /** For the many short reads of a table's tablets, which would otherwise each negotiate their connections. */
    static Connection shared(KuduSettings settings) {
        synchronized (SHARED) {
            Connection connection = SHARED.computeIfAbsent(settings, absent -> {
                Connection created = fresh(settings);
                CompletableFuture.delayedExecutor(SHARED_FOR_SECONDS, TimeUnit.SECONDS)
                        .execute(() -> retire(settings));
                return created;
            });
            connection.users++;
            return connection;
        }
    }

    KuduClient client() {
        return client;
    }

    @Override
    public void close() throws KuduException {
        synchronized (SHARED) {
            if (--users > 0) {
                return;
            }
        }
        client.close();
    }

    private static void retire(KuduSettings settings) {
        Connection retired;
        synchronized (SHARED) {
            retired = Objects.requireNonNull(SHARED.remove(settings));
        }
        try {
            retired.close();
        } catch (KuduException e) {
            LoggerFactory.getLogger(Connection.class).warn("An idle Kudu client did not close", e);
        }
    }

    private static Subject logIn(KuduSettings.Login login) {
        if (!Files.isReadable(Path.of(login.keytab()))) {
            throw new UsageException("kudu.keytab: cannot read " + login.keytab());
        }
        AppConfigurationEntry keytab = new AppConfigurationEntry(
                "com.sun.security.auth.module.Krb5LoginModule",
                AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                Map.of(
                        "principal", login.principal(),
                        "keyTab", login.keytab(),
                        "useKeyTab", "true",
                        "doNotPrompt", "true",
                        "refreshKrb5Config", "true"));
        try {
            LoginContext context = new LoginContext("kudu", new Subject(), null, new Configuration() {
                @Override
                public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
                    return new AppConfigurationEntry[] {keytab};
                }
            });
            context.login();
            return context.getSubject();
        } catch (LoginException e) {
            throw new UsageException(
                    "cannot log in to Kerberos as " + login.principal() + " with the keytab " + login.keytab() + ": "
                            + String.valueOf(e.getMessage()).strip(),
                    e);
        }
    }
}
