package dev.lockstep.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Events;
import dev.lockstep.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.util.FileUtils;

class ShuffleTest {
    private static final int PARTITIONS = 3;

    /** Events that travel together, as a delete and its tombstone do. */
    private record Delivery(int partition, String... lines) {}

    @Property(tries = 200, seed = "20270102")
    void anyShuffleAndRedeliveryEndsLikeTheLogInOrder(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Map<String, String> model = new TreeMap<>();
        List<Delivery> log = log(random, model);
        List<Delivery> deliveries = new ArrayList<>(log);
        log.stream().filter(delivery -> random.nextInt(3) == 0).forEach(deliveries::add);
        Collections.shuffle(deliveries, random);

        Path folder = Files.createTempDirectory("shuffle");
        try (Rig rig = new Rig(
                new Project(folder)
                        .tables(
                                "t: {key: [id], columns: {id: string, v: string}, filter: v <> '0', changes: {files: events}}"))) {
            int checkpoint = random.nextInt(deliveries.size());
            deliver(deliveries.subList(0, checkpoint), rig, random);
            List<Delivery> rest = deliveries.subList(checkpoint, deliveries.size());
            if (random.nextBoolean()) {
                OperatorSubtaskState state = rig.checkpoint();
                deliver(rest.subList(0, random.nextInt(rest.size() + 1)), rig, random);
                rig.restart(state, new Rig.Began("first", 0, true));
                Collections.shuffle(rest, random);
            }
            deliver(rest, rig, random);
            rig.sweep();
            assertThat(rig.rows()).isEqualTo(model);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static void deliver(List<Delivery> deliveries, Rig rig, Random random) throws Exception {
        for (Delivery delivery : deliveries) {
            rig.sendOn(delivery.partition(), delivery.lines());
            if (random.nextInt(10) == 0) {
                rig.sweep();
            }
        }
    }

    /** Makes a log, and applies it in order to the model. */
    private static List<Delivery> log(Random random, Map<String, String> model) {
        List<Delivery> log = new ArrayList<>();
        for (int position = random.nextInt(5, 60), at = 1; at <= position; at++) {
            String id = "k" + random.nextInt(8);
            long time = Events.TIME + random.nextInt(60_000);
            int partition = random.nextInt(PARTITIONS);
            int kind = random.nextInt(40);
            if (kind == 0) {
                model.clear();
                log.add(new Delivery(partition, Events.mysql("t", at, time, "null", "null")));
            } else if (kind < 9) {
                model.remove(id);
                log.add(new Delivery(
                        partition, Events.mysql("d", at, time, Events.key(id), "null"), Events.key(id) + "\tnull"));
            } else {
                String value = String.valueOf(random.nextInt(4));
                model.compute(id, (key, old) -> value.equals("0") ? null : value);
                log.add(new Delivery(
                        partition, Events.mysql("u", at, time, "null", "{'id':'" + id + "','v':'" + value + "'}")));
            }
        }
        return log;
    }
}
