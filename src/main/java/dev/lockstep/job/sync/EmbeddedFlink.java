package dev.lockstep.job.sync;

import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient.JobFinalizationBehavior;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The embedded cluster of a streaming job. Flink's local executor hides its address and takes no checkpoint on demand. */
final class EmbeddedFlink {
    private final MiniCluster cluster;

    EmbeddedFlink(StreamExecutionEnvironment environment) throws Exception {
        Configuration configuration = new Configuration((Configuration) environment.getConfiguration());
        if (!configuration.contains(RestOptions.BIND_PORT) && !configuration.contains(RestOptions.PORT)) {
            configuration.set(RestOptions.BIND_PORT, "0");
        }
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setNumSlotsPerTaskManager(environment.getParallelism())
                .build());
        cluster.start();
    }

    URI address() throws ExecutionException, InterruptedException {
        return cluster.getRestAddress().get();
    }

    JobClient submit(StreamExecutionEnvironment environment, JobID id) throws ExecutionException, InterruptedException {
        ClassLoader classes = EmbeddedFlink.class.getClassLoader();
        JobGraph graph = environment.getStreamGraph().getJobGraph(classes, id);
        cluster.submitJob(graph).get();
        return new MiniClusterJobClient(id, cluster, classes, JobFinalizationBehavior.NOTHING);
    }

    CompletableFuture<?> checkpoint(JobID id) {
        return cluster.triggerCheckpoint(id);
    }

    void close() {
        cluster.closeAsync().join();
    }
}
