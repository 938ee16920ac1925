package dev.lockstep.faults;

import dev.lockstep.testing.KuduServer;
import dev.lockstep.testing.KuduTestTable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A Kudu table of two tablets. */
final class KuduFeed implements Feed {
    private final KuduServer server = KuduServer.shared();
    private final KuduTestTable table = KuduTestTable.withRanges(server);
    private final Set<String> written = new HashSet<>();

    KuduFeed() throws IOException {}

    @Override
    public String changes() {
        return "{kudu: " + table.name() + "}";
    }

    @Override
    public String servers() {
        return "kudu: {masters: '" + server.masters() + "'}";
    }

    @Override
    public void deliver(List<Step> steps) throws IOException {
        for (Step step : steps) {
            if (step.id() == null) {
                for (String id : written) {
                    table.delete(id);
                }
            } else if (step.value() == null) {
                table.delete(step.id());
            } else {
                table.upsert(step.id(), step.value());
                written.add(step.id());
            }
        }
        table.flush();
    }

    @Override
    public void remove() throws IOException {
        server.client().deleteTable(table.name(), 0);
    }
}
