package dev.lockstep.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.config.PipelineFile;
import dev.lockstep.config.Table;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Spelling;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamplesIT {
    private static final List<String> SKU_FIELDS = List.of(
            "id itemSku itemMainSku botId venderId cate3Name cate3Id entityType entityValue entitySource brandId brandEn"
                    .split(" "));

    @Test
    void theSkuIndexHasItsSettingsMappingAndFieldNames(@TempDir Path folder) throws IOException {
        String name = Servers.uniqueName("sku");
        Workload workload = new Workload(SampleTable.SKU, Workload.Shape.LOAD, 1, 1);
        Topic.fill(Servers.kafka(), name, 1, workload, Spelling.DEBEZIUM_WITH_SCHEMA);
        ExamplePipeline pipeline = new ExamplePipeline("sku", Servers.kafka(), Servers.elasticsearch());
        ObjectNode table = pipeline.add(SampleTable.SKU, "sku");
        assertThat(table.at("/index/name").asText()).isEqualTo("xz_jimi3_sku_describe_info");
        table.withObject("index").put("name", name);
        table.withObject("changes").put("topic", name);

        Cli.run("run", pipeline.write(folder), "--until-caught-up").expect(0);

        Http http = new Http(Servers.elasticsearch());
        JsonNode index = http.get("/" + name).elements().next();
        assertThat(index.at("/settings/index/number_of_shards").asInt()).isEqualTo(8);
        assertThat(index.at("/settings/index/number_of_replicas").asInt()).isEqualTo(1);
        assertThat(index.at("/mappings/dynamic").asText()).isEqualTo("false");
        assertThat(index.at("/mappings/properties")).isEqualTo(skuMapping());
        List<String> row = workload.row(0, 0);
        JsonNode document = http.document(name, row.get(0)).orElseThrow();
        assertThat(SKU_FIELDS).map(field -> document.get(field).asText()).isEqualTo(row);
        assertThat(document.get("valid").asText()).isEqualTo("1");
        assertThat(document.get("dt").asText()).isEqualTo("2024-06-01");
        http.delete("/" + name);
    }

    @ParameterizedTest
    @CsvSource({"COURT, court-bulletins/kudu.yaml", "SKU, sku-descriptions/daily.yaml"})
    void anExamplesTwoFormsDefineTheSameTable(SampleTable sample, String otherForm) {
        Table kafka = table(sample.example());
        Table other = table(otherForm);

        assertThat(kafka.schema().names()).isEqualTo(sample.columns());
        assertThat(other)
                .usingRecursiveComparison()
                .ignoringFields("name", "changes", "bootstrap")
                .isEqualTo(kafka);
    }

    private static Table table(String example) {
        Map<String, String> environment = Map.of(
                "KAFKA_SERVERS", "127.0.0.1:9092",
                "KUDU_MASTERS", "127.0.0.1:7051",
                "ELASTICSEARCH_URL", "http://127.0.0.1:9200",
                "SKU_PARTITIONS", "partitions");
        return PipelineFile.load(
                        Path.of("examples", example),
                        environment,
                        (kudu, table) -> fail("the examples list their columns"))
                .tables()
                .get(0);
    }

    private static JsonNode skuMapping() {
        ObjectNode mapping = JsonNodeFactory.instance.objectNode();
        SKU_FIELDS.forEach(field -> mapping.putObject(field).put("type", "keyword"));
        mapping.putObject("entityValue").put("type", "text").put("analyzer", "whitespace");
        mapping.putObject("valid").put("type", "keyword");
        mapping.putObject("dt").put("type", "keyword");
        return mapping;
    }
}
