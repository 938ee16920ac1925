package dev.lockstep.index;

import static dev.lockstep.testing.Events.delete;
import static dev.lockstep.testing.Events.upsert;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.IndexSettings.OnDelete;
import dev.lockstep.config.Secret;
import dev.lockstep.demo.ElasticsearchServer;
import dev.lockstep.model.StopException;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Elasticsearch with TLS and users. The writer has just the role that docs/index.md names. */
class SecurityIT {
    private static final String PASSWORD = "pass:wörd-of-the-test";
    private static final String ROLES = """
            writer:
              indices: [{names: ['secured*'], privileges: [manage, read, write]}]
            """;

    @TempDir
    private static Path keys;

    private static ElasticsearchServer server;

    @BeforeAll
    static void start() throws Exception {
        keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1");
        keytool("-exportcert", "-rfc", "-file", "ca.pem");
        server = ElasticsearchServer.start(ElasticsearchServer.Options.of(ElasticsearchServer.VERSION_8)
                .withSettings(Map.of(
                        "xpack.security.enabled", "true",
                        "xpack.security.http.ssl.enabled", "true",
                        "xpack.security.http.ssl.keystore.path", "http.p12",
                        "xpack.security.http.ssl.keystore.password", "keystore"))
                .withFiles(Map.of(
                        "http.p12", Files.readAllBytes(keys.resolve("http.p12")),
                        "users", ("sync:" + hash(PASSWORD)).getBytes(UTF_8),
                        "users_roles", "writer:sync".getBytes(UTF_8),
                        "roles.yml", ROLES.getBytes(UTF_8))));
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    void aPipelineRunsWithAPasswordThatItWritesNowhere(@TempDir Path folder) throws Exception {
        Project project = new Project(folder);
        project.append("events/1.jsonl", upsert(1, "a", "1"), upsert(2, "b", "2"), delete(3, "b"));
        Files.writeString(project.file(), """
                name: secured
                work-dir: work
                elasticsearch: {url: '%s', username: sync, password: '%s', ca-certificate: '%s'}
                tables:
                  t: {key: [id], columns: {id: string, v: string}, changes: {files: events}, index: {name: secured}}
                """.formatted(server.url(), PASSWORD, keys.resolve("ca.pem")));
        List<String> written = new ArrayList<>();
        try (CliProcess run = CliProcess.start("run", project.file(), "--until-caught-up")) {
            written.addAll(List.of(run.await().expect(0).toString(), run.log()));
        }
        assertThat(Cli.run("reindex", project.file()).expect(0).out()).contains("with 1 rows");

        try (Stream<Path> files = Files.walk(folder.resolve("work"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                written.add(Files.readString(file, ISO_8859_1));
            }
        }
        String header = Base64.getEncoder().encodeToString(("sync:" + PASSWORD).getBytes(UTF_8));
        assertThat(written)
                .hasSizeGreaterThan(5)
                .noneMatch(text -> text.contains("of-the-test") || text.contains(header));
    }

    @Test
    void wrongCredentialsRightsOrTrustStopWithTheCause() {
        assertThatThrownBy(() -> open("secured", withPassword("wrong-secret", authority())))
                .isInstanceOf(StopException.class)
                .hasMessageContaining("refused the credentials")
                .hasMessageNotContaining("wrong-secret");
        assertThatThrownBy(() -> open("other", withPassword(PASSWORD, authority())))
                .isInstanceOf(StopException.class)
                .hasMessageContaining("unauthorized for user [sync]");
        assertThatThrownBy(() -> open("secured", withPassword(PASSWORD, null)))
                .isInstanceOf(StopException.class)
                .hasMessageContaining("certification path");
    }

    private static TestIndex open(String prefix, ElasticsearchSettings settings) throws IOException {
        return new TestIndex(
                TestIndex.target(settings, Servers.uniqueName(prefix), TestIndex.SCHEMA, OnDelete.FLAG, null));
    }

    private static ElasticsearchSettings withPassword(String password, String authority) {
        return new ElasticsearchSettings(
                List.of(URI.create(server.url())), "sync", new Secret(password), null, authority);
    }

    private static String authority() throws IOException {
        return Files.readString(keys.resolve("ca.pem"));
    }

    /** As the file realm keeps a password. */
    private static String hash(String password) throws GeneralSecurityException {
        byte[] salt = new byte[32];
        byte[] hash = SecretKeyFactory.getInstance("PBKDF2withHMACSHA512")
                .generateSecret(new PBEKeySpec(password.toCharArray(), salt, 1000, 256))
                .getEncoded();
        return "{PBKDF2}1000$" + Base64.getEncoder().encodeToString(salt) + "$"
                + Base64.getEncoder().encodeToString(hash);
    }

    private static void keytool(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-alias", "http", "-keystore", "http.p12", "-storepass", "keystore"));
        assertThat(new ProcessBuilder(command).directory(keys.toFile()).start().waitFor())
                .isZero();
    }
}
