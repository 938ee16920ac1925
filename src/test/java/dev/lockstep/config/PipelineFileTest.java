package dev.lockstep.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.config.IndexSettings.OnDelete;
import dev.lockstep.config.KuduSettings.Encryption;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineFileTest {
    private static final String SMALL = """
            name: shop
            work-dir: work
            elasticsearch: {url: 'http://127.0.0.1:9200'}
            tables:
              items:
                key: id
                columns: {id: string, v: string}
                changes: {files: events}
                index: {name: items}
            """;

    private static final String FULL = """
            name: shop
            work-dir: s3://bucket/a b
            time-zone: Asia/Shanghai
            parallelism: 010
            checkpoint-every: 2 minutes
            flink: {a.b: off}
            kafka: {bootstrap-servers: [a:1, '${UNSET:-b:2}'], properties: {ssl.key.password: '${TRICKY}', x: '$${y}'}}
            elasticsearch: {url: ['https://me:p%40+ss@a:9200', 'https://b:9200']}
            kudu: {masters: 'a,b:7051', principal: me@EXAMPLE.COM, keytab: me.keytab}
            tables:
              items: &items
                key: {column: main_id, digest-of: [NO, price]}
                columns: {no: string, on: boolean, price: decimal(12,2), tax: decimal(4, 2)}
                version: price
                filter: on
                changes: {topic: shop.items, format: Canal, source-table: shop.items}
                bootstrap: {kudu: 'impala::shop.items'}
                parquet: {compact-every: 15min, buckets: 8}
                index: {name: items, fields: {main_id: id}, flag-field: valid, day-field: dt, definition: index.json}
              copy:
                <<: *items
                index: {name: copy, on-delete: remove}
            """;

    private final Path folder;

    PipelineFileTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Test
    void readsTheJobAndItsServers() throws IOException {
        Pipeline pipeline = loadFull();

        assertThat(pipeline.workDir().root().toString()).isEqualTo("s3://bucket/a b");
        assertThat(pipeline.timeZone()).isEqualTo(ZoneId.of("Asia/Shanghai"));
        assertThat(pipeline.parallelism()).isEqualTo(10);
        assertThat(pipeline.checkpointEvery()).isEqualTo(Duration.ofMinutes(2));
        assertThat(pipeline.flink()).isEqualTo(Map.of("a.b", "off"));
        assertThat(Objects.requireNonNull(pipeline.kafka()).clientProperties())
                .isEqualTo(
                        Map.of("bootstrap.servers", "a:1,b:2", "ssl.key.password", "hunter2: {${X}} $1", "x", "${y}"));
        assertThat(pipeline.elasticsearch())
                .isEqualTo(new ElasticsearchSettings(
                        List.of(URI.create("https://a:9200"), URI.create("https://b:9200")),
                        "me",
                        new Secret("p@+ss"),
                        null,
                        null));
        assertThat(pipeline.kudu())
                .isEqualTo(new KuduSettings(
                        List.of("a", "b:7051"),
                        Encryption.REQUIRED_REMOTE,
                        true,
                        "kudu",
                        new KuduSettings.Login(
                                "me@EXAMPLE.COM", folder.resolve("me.keytab").toString())));
        assertThat(pipeline.toString()).doesNotContain("hunter2", "p@+ss");
    }

    @Test
    void readsTables() throws IOException {
        Pipeline pipeline = loadFull();
        Table items = pipeline.tables().get(0);
        assertThat(items.schema().columns().stream().map(column -> column.name() + " " + column.type()))
                .containsExactly(
                        "no string", "on boolean", "price decimal(12,2)", "tax decimal(4,2)", "main_id string");
        assertThat(List.of(items.schema().key(), items.schema().digestOf())).containsExactly(List.of(4), List.of(0, 2));
        assertThat(items.version()).isEqualTo(2);
        assertThat(items.filter().columns()).containsExactly(1);
        assertThat(((Changes.Topic) items.changes()).events().format()).isEqualTo(Format.CANAL);
        assertThat(items.bootstrap()).isEqualTo(new Bootstrap.Kudu("impala::shop.items"));
        assertThat(items.parquet()).isEqualTo(new ParquetSettings(Duration.ofMinutes(15), 8));
        assertThat(items.index())
                .isEqualTo(new IndexSettings(
                        "items",
                        OnDelete.FLAG,
                        List.of("no", "on", "price", "tax", "id"),
                        "valid",
                        "dt",
                        "{\"settings\": {}}"));
        assertThat(pipeline.tables().get(1).schema()).isEqualTo(items.schema());
        assertThat(Objects.requireNonNull(pipeline.tables().get(1).index()).onDelete())
                .isEqualTo(OnDelete.REMOVE);
    }

    @ParameterizedTest
    @CsvSource({"a b", "100%", "a%20b", "法院 #1?", "a:b"})
    void locationsNameTheRightFile(String name) throws IOException {
        String expected = folder + "/" + name;
        String uri = "file://" + folder + "/" + URLEncoder.encode(name, UTF_8).replace("+", "%20");
        for (String spelling : List.of(name, "./x/../" + name, expected, uri)) {
            Pipeline pipeline = load(SMALL.replace("events", "'" + spelling + "'"));
            URI location = ((Changes.Files) pipeline.tables().get(0).changes()).folder();
            assertThat(new org.apache.flink.core.fs.Path(location).getPath()).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            key: id        | kee: id                        | :6: tables.items.kee: unknown key; did you mean 'key'?
            key: id        | key: idd                       | :6: tables.items.key: 'idd' is not among the columns; did you mean 'id'?
            key: id        | key: [id, ID]                  | 'ID' is given twice
            key: id        | key:                           | key: has no value
            key: id        | version: v                     | 'key' is missing
            key: id        | key: {column: id, digest-of: id} | own column
            v: string      | v: strng                       | columns.v: 'strng' is none of
            v: string      | id: int                        | columns.id: is given twice
            v: string      | ID: int                        | differ only in letter case
            v: string      | _VALUE_KIND: int               | reserves
            v: string      | is_valid: int                  | both need the field 'is_valid'
            v: string      | _id: int                       | refuses the field '_id'
            v: string      | id.x: int                      | both need the field 'id'
            name: items    | name: Items                    | is no index name
            name: items    | name: a, day-field: v          | the day-field
            name: items    | name: a, on-delete: delete     | none of flag, remove
            name: items    | name: a, definition: no.json   | no.json: there is no such file
            name: items    | name: '${UNSET}'               | variable UNSET is not set
            name: items    | name: '${sys:user.home}'       | write a variable as
            name: items    | name: ${UNSET}                 | :9: not valid YAML
            items:         | ../items:                      | a name has up to 80
            files: events  | topic: t                       | needs the section 'kafka'
            files: events  | files: a, snapshots: b         | exactly one of
            files: events  | snapshots: a, format: flat     | applies only to
            files: events  | files: [a]                     | expected a single value
            files: events  | files: 's3://k:hunter2@b/a'    | cannot hold credentials
            index: {name: items} | filter: w = 1            | :9: tables.items.filter: there is no column 'w'
            index: {name: items} | parquet: {compact-every: 5} | a unit
            index: {name: items} | parquet: {buckets: 0}    | from 1 to
            {url:          | {password: a,hunter2, url:     | needs quotes
            {url:          | {password:hunter2, url:        | needs quotes
            {url:          | {password: *hunter2 , url:     | not valid YAML
            {url:          | {password: !hunter2 , url:     | needs quotes
            {url:          | {password: @hunter2, url:      | not valid YAML
            {url:          | {password: hunter2, url:       | go together
            http://        | ftp://me:hunter2@              | expected a URL
            http://        | http://me:hunter2%@            | %25
            elasticsearch: {url: 'http://127.0.0.1:9200'} | kafka: {bootstrap-servers: 'a:1', properties: {auto.offset.reset: latest}} | would lose changes
            elasticsearch: {url: 'http://127.0.0.1:9200'} | kafka: {bootstrap-servers: 'a:1', properties: {isolation.level: read_uncommitted}} | read_committed
            """)
    void namesAMistakeAndNoSecret(String right, String wrong, String message) {
        assertThatThrownBy(() -> load(SMALL.replace(right, wrong)))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(folder.resolve("pipeline.yaml") + ":")
                .hasMessageContaining(message)
                .satisfies(failure ->
                        assertThat(ExceptionUtils.getStackTrace(failure)).doesNotContain("hunter2"));
    }

    @Test
    void refusesTwoTablesOnOneIndex() {
        assertThatThrownBy(() -> load(SMALL.replace("items:", "items: &items") + "  copy: *items\n"))
                .hasMessageContaining("tables.copy: the table 'items' already writes to the index 'items'");
    }

    @Test
    void readsTheFileAsEditorsSaveIt() throws IOException {
        String yaml = SMALL.replace("v:", "法院:").replace("\n", "\r\n");
        assertThat(load("\uFEFF" + yaml).tables().get(0).schema().names()).containsExactly("id", "法院");
        assertThat(load(yaml.getBytes(UTF_16)).tables().get(0).schema().names()).containsExactly("id", "法院");
        assertThatThrownBy(() -> load(yaml.getBytes(Charset.forName("GBK")))).hasMessageContaining("save it as UTF-8");
        assertThatThrownBy(() -> load(yaml.replace("  ", "\t"))).hasMessageContaining("found a tab");
        assertThatThrownBy(() -> load("# nothing yet")).hasMessageContaining("the file is empty");
    }

    private Pipeline loadFull() throws IOException {
        Files.writeString(folder.resolve("index.json"), "{\"settings\": {}}");
        return SerializationUtils.roundtrip(load(FULL));
    }

    private Pipeline load(String yaml) throws IOException {
        return load(yaml.getBytes(UTF_8));
    }

    private Pipeline load(byte[] yaml) throws IOException {
        return PipelineFile.load(
                Files.write(folder.resolve("pipeline.yaml"), yaml),
                Map.of("TRICKY", "hunter2: {${X}} $1"),
                (kudu, table) -> {
                    throw new AssertionError("Kudu is asked only for columns or a key that are left out");
                });
    }
}
