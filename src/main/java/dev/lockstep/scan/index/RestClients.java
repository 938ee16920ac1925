package dev.lockstep.scan.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.Secret;
import dev.lockstep.model.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.http.Header;
import org.apache.http.HttpHeaders;
import org.apache.http.HttpHost;
import org.apache.http.impl.nio.reactor.IOReactorConfig;
import org.apache.http.message.BasicHeader;
import org.apache.http.ssl.SSLContexts;
import org.elasticsearch.client.RestClient;
import org.elasticsearch.client.RestClientBuilder;

/** Sets up the low-level client: addresses, trust and credentials. */
final class RestClients {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

    private RestClients() {}

    static RestClient open(ElasticsearchSettings settings) {
        RestClientBuilder builder = RestClient.builder(settings.urls().stream()
                        .map(url -> new HttpHost(url.getHost(), url.getPort(), url.getScheme()))
                        .toArray(HttpHost[]::new))
                // Each request has a time-out of its own. A redirect would carry the credentials elsewhere.
                .setRequestConfigCallback(request -> request.setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                        .setSocketTimeout(0)
                        .setRedirectsEnabled(false))
                .setHttpClientConfigCallback(http -> {
                    if (settings.caCertificate() != null) {
                        http.setSSLContext(trusting(settings.caCertificate()));
                    }
                    return http.setDefaultIOReactorConfig(
                            IOReactorConfig.custom().setIoThreadCount(1).build());
                });
        authorization(settings)
                .ifPresent(value ->
                        builder.setDefaultHeaders(new Header[] {new BasicHeader(HttpHeaders.AUTHORIZATION, value)}));
        URI first = settings.urls().get(0);
        if (first.getRawPath().length() > 1) {
            builder.setPathPrefix(first.getRawPath());
        }
        return builder.build();
    }

    private static Optional<String> authorization(ElasticsearchSettings settings) {
        if (settings.apiKey() != null) {
            // The server hands a key out both as "id:key" and encoded.
            String key = settings.apiKey().reveal().strip();
            return Optional.of("ApiKey " + (key.contains(":") ? base64(key) : key));
        }
        return Optional.ofNullable(settings.password())
                .map(Secret::reveal)
                .map(password -> "Basic " + base64(settings.username() + ":" + password));
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static SSLContext trusting(String pem) {
        try {
            KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
            authorities.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))) {
                authorities.setCertificateEntry(String.valueOf(authorities.size()), authority);
            }
            return SSLContexts.custom().loadTrustMaterial(authorities, null).build();
        } catch (GeneralSecurityException | IOException e) {
            throw new UsageException("the CA certificate for Elasticsearch is not a certificate in PEM format", e);
        }
    }
}
