package dev.lockstep.config;

import java.io.Serializable;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Elasticsearch or OpenSearch.
 *
 * @param urls hold no credentials
 * @param caCertificate PEM text of the authorities to trust instead of the JDK's
 */
public record ElasticsearchSettings(
        List<URI> urls,
        @Nullable String username,
        @Nullable Secret password,
        @Nullable Secret apiKey,
        @Nullable String caCertificate)
        implements Serializable {
    public static ElasticsearchSettings of(URI url) {
        return new ElasticsearchSettings(List.of(url), null, null, null, null);
    }
}
