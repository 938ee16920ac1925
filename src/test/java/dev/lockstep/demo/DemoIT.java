package dev.lockstep.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Duck;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DemoIT {
    @Test
    void syncsBothTablesShowsThemAndLeavesNoProcess() throws Exception {
        try (CliProcess process = CliProcess.start("demo")) {
            await().atMost(Duration.ofMinutes(4)).until(() -> process.err().contains("Sending") || !process.isAlive());
            List<ProcessHandle> servers = ProcessHandle.of(process.pid()).stream()
                    .flatMap(ProcessHandle::descendants)
                    .toList();
            Cli demo = process.await().expect(0);

            assertThat(servers)
                    .isNotEmpty()
                    .allMatch(server -> server.info().command().isEmpty());
            assertThat(demo.out()).containsPattern("\"valid\" : \"?0").doesNotContain(" 0 stale");
            for (SampleTable table : SampleTable.values()) {
                Matcher parquet = Pattern.compile("Parquet +(.*" + table.tableName() + ")")
                        .matcher(demo.out());
                assertThat(parquet.find()).as(demo.out()).isTrue();
                assertThat(rows(Path.of(parquet.group(1))))
                        .isEqualTo(Demo.workload(table).outcome().liveRows().collect(Collectors.toSet()));
            }
        }
    }

    private static Set<List<String>> rows(Path folder) {
        return Duck.query("from " + Duck.parquet(folder)).stream()
                .map(row -> row.values().stream()
                        .map(value -> Objects.toString(value, null))
                        .toList())
                .collect(Collectors.toSet());
    }
}
