package dev.lockstep.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.config.KuduSettings.Encryption;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the {@code kafka}, {@code elasticsearch} and {@code kudu} sections. No message repeats a value of theirs. */
final class ServerSections {
    private static final Pattern URL = Pattern.compile("(?is)(https?://)(?:(.*)@)?([^@?#]+)");
    private static final String HOST = "([A-Za-z_]+://)?([\\w.-]+|\\[[\\w:.%]+])";

    private static final Map<String, String> FIXED_PROPERTIES = Map.of(
            "bootstrap.servers", "use kafka.bootstrap-servers",
            "auto.offset.reset", "skipping to another offset would lose changes",
            "enable.auto.commit", "offsets are kept in checkpoints",
            "key.deserializer", "Lockstep reads the bytes itself",
            "value.deserializer", "Lockstep reads the bytes itself");

    private ServerSections() {}

    static KafkaSettings kafka(Setting setting) {
        Section kafka = setting.section("bootstrap-servers", "properties");
        Map<String, Secret> properties = new LinkedHashMap<>();
        kafka.optional("properties")
                .ifPresent(given -> given.section().entries().forEach((name, value) -> {
                    if (FIXED_PROPERTIES.containsKey(name)) {
                        throw value.mistake("cannot be set: " + FIXED_PROPERTIES.get(name));
                    }
                    if (name.equals("isolation.level") && !value.text().equals("read_committed")) {
                        throw value.mistake("has to be read_committed, or aborted transactions would be applied");
                    }
                    properties.put(name, new Secret(value.textOrEmpty()));
                }));
        return new KafkaSettings(String.join(",", hosts(kafka.required("bootstrap-servers"), ":\\d{1,5}")), properties);
    }

    static ElasticsearchSettings elasticsearch(Setting setting) {
        Section section = setting.section("url", "username", "password", "api-key", "ca-certificate");
        Optional<String> username = unlessEmpty(section, "username");
        Optional<String> password = unlessEmpty(section, "password");
        Optional<String> apiKey = unlessEmpty(section, "api-key");
        Setting url = section.required("url");
        List<URI> urls = new ArrayList<>();
        for (String address : url.addresses()) {
            Matcher parts = URL.matcher(address);
            urls.add(withoutCredentials(parts, url));
            if (parts.group(2) != null) {
                username = agreed(username, StringUtils.substringBefore(parts.group(2), ':'), url);
                password = agreed(password, StringUtils.substringAfter(parts.group(2), ':'), url);
            }
        }
        if (username.isPresent() != password.isPresent()) {
            throw setting.mistake("a username and a password go together");
        }
        if (username.isPresent() && apiKey.isPresent()) {
            throw setting.mistake("give either a username and a password, or an api-key");
        }
        return new ElasticsearchSettings(
                urls,
                username.orElse(null),
                password.map(Secret::new).orElse(null),
                apiKey.map(String::strip).map(Secret::new).orElse(null),
                section.optional("ca-certificate")
                        .filter(file -> !file.textOrEmpty().isEmpty())
                        .map(ServerSections::certificates)
                        .orElse(null));
    }

    static KuduSettings kudu(Setting setting) {
        Section kudu = setting.section(
                "masters", "principal", "keytab", "sasl-protocol-name", "require-authentication", "encryption");
        boolean logsIn =
                kudu.optional("principal").or(() -> kudu.optional("keytab")).isPresent();
        return new KuduSettings(
                hosts(kudu.required("masters"), "(:\\d{1,5})?"),
                kudu.optional("encryption")
                        .map(policy -> policy.choice(Encryption.class))
                        .orElse(logsIn ? Encryption.REQUIRED_REMOTE : Encryption.OPTIONAL),
                kudu.optional("require-authentication").map(Setting::flag).orElse(logsIn),
                kudu.optional("sasl-protocol-name").map(Setting::text).orElse(KuduSettings.DEFAULT_SASL_PROTOCOL_NAME),
                logsIn
                        ? new KuduSettings.Login(
                                kudu.required("principal").text(),
                                kudu.required("keytab").localFile().toString())
                        : null);
    }

    private static List<String> hosts(Setting setting, String port) {
        List<String> hosts = setting.addresses();
        if (!hosts.stream().allMatch(host -> host.matches(HOST + port))) {
            throw setting.mistake("expected host:port, or a list of them");
        }
        return hosts;
    }

    /** An empty value counts as none, so that {@code ${NAME:-}} makes a credential optional. */
    private static Optional<String> unlessEmpty(Section section, String key) {
        return section.optional(key).map(Setting::textOrEmpty).filter(text -> !text.isEmpty());
    }

    private static URI withoutCredentials(Matcher parts, Setting url) {
        String expected = "expected a URL such as https://host:9200";
        if (!parts.matches()) {
            throw url.mistake(expected);
        }
        try {
            return URI.create(parts.group(1) + parts.group(3));
        } catch (IllegalArgumentException e) {
            throw url.mistake(expected);
        }
    }

    private static Optional<String> agreed(Optional<String> known, String encoded, Setting url) {
        if (encoded.isEmpty()) {
            return known;
        }
        if (encoded.matches("(?s).*%(?!\\p{XDigit}{2}).*")) {
            throw url.mistake("in a URL's credentials, a % is written as %25");
        }
        String decoded = URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
        if (!known.orElse(decoded).equals(decoded)) {
            throw url.mistake("holds other credentials than are given elsewhere in this section");
        }
        return Optional.of(decoded);
    }

    /** Only the certificates, because a PEM file may also hold a private key. */
    private static String certificates(Setting file) {
        List<String> certificates = Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
                .matcher(file.fileContent())
                .results()
                .map(certificate -> certificate.group() + "\n")
                .toList();
        if (certificates.isEmpty()) {
            throw file.mistake(file.localFile() + " holds no PEM certificate");
        }
        return String.join("", certificates);
    }
}
