package dev.lockstep.bench;

import static dev.lockstep.testing.Duck.literal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.util.FileUtils;

/** Times verify beside the three checks that an engineer would run by hand, on the same two Parquet tables. */
final class Verifying {
    private static final String HEAP = "1g";
    private static final List<String> CHECKS = List.of(
            "select cast(null as bigint), (select count(*) from old_table) - (select count(*) from new_table)",
            "select a.live_id, 1 from old_table a where not exists (select 1 from new_table b where b.live_id = a.live_id)",
            "select a.live_id, 2 from old_table a join new_table b on a.live_id = b.live_id"
                    + " where a.entrance1_amt <> b.entrance1_amt or a.entrance2_amt <> b.entrance2_amt"
                    + " or a.entrance3_amt <> b.entrance3_amt");
    private static final String SETTINGS = """
            SET 'execution.runtime-mode' = 'batch';
            SET 'parallelism.default' = '%d';
            SET 'rest.address' = '127.0.0.1';
            SET 'rest.bind-address' = '127.0.0.1';
            SET 'jobmanager.bind-host' = '127.0.0.1';
            SET 'taskmanager.bind-host' = '127.0.0.1';
            SET 'taskmanager.memory.managed.size' = '512m';
            SET 'taskmanager.memory.network.min' = '256m';
            SET 'taskmanager.memory.network.max' = '256m';
            SET 'pipeline.object-reuse' = 'true';
            """.formatted(Lab.WIDTH);

    private final Path folder;

    private enum Contender {
        LOCKSTEP("Lockstep"),
        THREE_QUERIES("Flink SQL, three queries"),
        ONE_JOB("Flink SQL, one statement set");

        private final String label;

        Contender(String label) {
            this.label = label;
        }
    }

    private Verifying(Path folder) {
        this.folder = folder;
    }

    static void measure(long rows, int runs, Report report) throws Exception {
        Path folder = Files.createTempDirectory("lockstep-verify-");
        try {
            new Verifying(folder).compare(rows, runs, report);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private void compare(long rows, int runs, Report report) throws Exception {
        generate("old_table", rows, "true", "0");
        generate("new_table", rows, "hash(i, 8) % 10000 <> 0", "(hash(i, 9) % 1000 = 0)::int");
        long start = System.nanoTime();
        long expected = CHECKS.stream()
                        .mapToLong(check -> Duck.query("with old_table as (from " + parquet("old_table")
                                        + "), new_table as (from " + parquet("new_table") + ") " + check)
                                .size())
                        .sum()
                - 1;
        double duckSeconds = (System.nanoTime() - start) / 1e9;
        // The first job after a build also writes the launcher's class archive.
        run(Contender.LOCKSTEP, expected);
        Map<Contender, List<Job.Usage>> usages = new EnumMap<>(Contender.class);
        for (int run = 0; run < runs; run++) {
            for (Contender contender : Contender.values()) {
                Job.Usage usage = run(contender, expected);
                System.err.println(contender.label + ": " + usage);
                usages.computeIfAbsent(contender, none -> new ArrayList<>()).add(usage);
            }
        }
        String title = "Verify, two tables of " + Report.format(rows, 0) + " rows, heap " + HEAP;
        double own = median(usages.get(Contender.LOCKSTEP)).wallSeconds();
        usages.forEach((contender, all) -> report.row(title)
                .text("Job", contender.label)
                .figure("Wall s", median(all).wallSeconds(), 1)
                .figure("CPU s", median(all).cpuSeconds(), 1)
                .figure("Times Lockstep's", median(all).wallSeconds() / own, 2));
        report.row(title).text("Job", "DuckDB, three queries, no process start").figure("Wall s", duckSeconds, 1);
    }

    /** Each table has its own order of rows, as two queries would leave them. */
    private void generate(String table, long rows, String kept, String change) {
        Duck.execute("""
                copy (select i * 7 as live_id, (hash(i, 1) %% 10000000 / 100 + %s)::decimal(18,2) as entrance1_amt,
                  (hash(i, 2) %% 10000000 / 100)::decimal(18,2) as entrance2_amt,
                  (hash(i, 3) %% 10000000 / 100)::decimal(18,2) as entrance3_amt
                from range(%d) rows(i) where %s order by hash(i, %s)) to %s (format parquet, row_groups_per_file 20)
                """.formatted(change, rows, kept, literal(table), literal(folder.resolve(table))));
    }

    private Job.Usage run(Contender contender, long expected) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(folder, "run");
        boolean own = contender == Contender.LOCKSTEP;
        try (Job job = own
                ? Job.lockstep(
                        scratch,
                        HEAP,
                        "verify",
                        folder.resolve("old_table"),
                        folder.resolve("new_table"),
                        "--key=live_id",
                        "--json")
                : Job.flinkSql(scratch, HEAP, script(contender, scratch))) {
            Job.Usage usage = job.await(own ? 1 : 0);
            long found = own ? foundByLockstep(scratch) : foundBySql(scratch);
            if (found != expected) {
                throw new IllegalStateException(contender.label + " found " + found + " keys, and DuckDB " + expected);
            }
            return usage;
        }
    }

    private String script(Contender contender, Path scratch) {
        List<String> statements = new ArrayList<>();
        for (String table : List.of("old_table", "new_table")) {
            statements.add("create table " + table + " (live_id bigint, entrance1_amt decimal(18,2),"
                    + " entrance2_amt decimal(18,2), entrance3_amt decimal(18,2))"
                    + files(folder.resolve(table), "parquet"));
        }
        List<String> inserts = new ArrayList<>();
        for (int check = 0; check < CHECKS.size(); check++) {
            statements.add("create table found" + check + " (live_id bigint, figure bigint)"
                    + files(scratch.resolve("found/" + check), "json"));
            inserts.add("insert into found" + check + " " + CHECKS.get(check));
        }
        statements.addAll(
                contender == Contender.ONE_JOB
                        ? List.of("execute statement set begin " + String.join("; ", inserts) + "; end")
                        : inserts);
        return SETTINGS + String.join(";\n\n", statements);
    }

    private static String files(Path path, String format) {
        return " with ('connector' = 'filesystem', 'path' = " + literal(path) + ", 'format' = '" + format + "')";
    }

    private static long foundByLockstep(Path scratch) throws IOException {
        String output = Files.readString(scratch.resolve("job.out"));
        JsonNode summary = new ObjectMapper().readTree(output.substring(output.indexOf('{')));
        return summary.get("onlyLeft").asLong() + summary.get("different").asLong();
    }

    private static long foundBySql(Path scratch) {
        return (Long) Duck.query("select count(live_id) as keys from read_json(" + literal(scratch + "/found/*/part*")
                        + ", columns = {live_id: 'bigint'})")
                .get(0)
                .get("keys");
    }

    private String parquet(String table) {
        return Duck.parquet(folder.resolve(table));
    }

    private static Job.Usage median(List<Job.Usage> all) {
        return all.stream()
                .sorted(Comparator.comparingDouble(Job.Usage::wallSeconds))
                .toList()
                .get(all.size() / 2);
    }
}
