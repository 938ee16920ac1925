package dev.lockstep.testing;

import dev.lockstep.config.KuduSettings;
import dev.lockstep.demo.MavenArtifacts;
import dev.lockstep.demo.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kudu.client.KuduClient;
import org.jspecify.annotations.Nullable;

/** A Kudu master and one tablet server on loopback. */
public final class KuduServer implements AutoCloseable {
    private static final String ARTIFACT = "org.apache.kudu:kudu-binary:1.18.1:jar:linux-x86_64";

    private static final List<String> FLAGS = List.of(
            // Left to itself, Kudu asks cloud metadata addresses which clock it may trust.
            "--time_source=system_unsync",
            "--wall_clock_jump_detection=disabled",
            "--unlock_unsafe_flags",
            "--unlock_experimental_flags",
            "--webserver_enabled=false",
            "--webserver_interface=127.0.0.1",
            "--logtostderr",
            "--never_fsync",
            // So that scans meet rows on disk as well as in memory.
            "--flush_threshold_secs=1",
            "--enable_minidumps=false",
            "--fs_data_dirs_reserved_bytes=0",
            "--fs_wal_dir_reserved_bytes=0",
            "--log_preallocate_segments=false",
            "--block_cache_capacity_mb=64",
            "--memory_limit_hard_bytes=2000000000");

    private static @Nullable KuduServer shared;

    private final ServerProcess master = new ServerProcess("kudu-master");
    private final ServerProcess tabletServer = new ServerProcess("kudu-tserver");
    private final String address = "127.0.0.1:" + ServerProcess.freePort();
    private final KuduClient client = new KuduClient.KuduClientBuilder(address).build();

    /** Starts servers of its own, both with these flags as well. */
    public KuduServer(Map<String, String> environment, String... flags) throws IOException {
        MavenArtifacts.unpack(ARTIFACT, master.folder().resolve("kudu"));
        launch(
                master,
                "kudu-master",
                environment,
                flags,
                "--rpc_bind_addresses=" + address,
                "--default_num_replicas=1");
        master.awaitOutput("RPC server started");
        launch(
                tabletServer,
                "kudu-tserver",
                environment,
                flags,
                "--rpc_bind_addresses=127.0.0.1:" + ServerProcess.freePort(),
                "--tserver_master_addrs=" + address,
                "--heartbeat_interval_ms=100");
        tabletServer.awaitOutput("RPC server started");
        master.awaitOutput("Registered new tserver");
    }

    /** The one that all tests share. It starts at first use and ends with the JVM. */
    public static synchronized KuduServer shared() {
        if (shared == null) {
            try {
                shared = new KuduServer(Map.of());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    public String masters() {
        return address;
    }

    public KuduSettings settings() {
        return KuduSettings.of(List.of(address));
    }

    public KuduClient client() {
        return client;
    }

    @Override
    public void close() throws IOException {
        try (master;
                tabletServer) {
            client.close();
        }
    }

    private void launch(
            ServerProcess server, String program, Map<String, String> environment, String[] flags, String... own)
            throws IOException {
        Path home = master.folder().resolve("kudu");
        List<String> command = new ArrayList<>(List.of(
                home.resolve("bin").resolve(program).toString(),
                "--fs_wal_dir=" + server.folder().resolve("data")));
        command.addAll(List.of(flags));
        command.addAll(List.of(own));
        command.addAll(FLAGS);
        Map<String, String> all = new HashMap<>(environment);
        all.put("LD_LIBRARY_PATH", home.resolve("lib").toString());
        all.put("SASL_PATH", home.resolve("lib/sasl2").toString());
        server.launch(command, all);
    }
}
