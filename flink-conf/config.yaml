# Flink 1.20 for Lockstep on a standalone cluster. Copy this folder's files over Flink's conf/.
# The job itself sets RocksDB, its checkpoints and restarts, and keeps its state under the pipeline's work-dir.

# What Flink needs to reach in Java 17, as in the file that Flink ships.
env.java.opts.all: >-
  --add-exports=java.base/sun.net.util=ALL-UNNAMED
  --add-exports=java.rmi/sun.rmi.registry=ALL-UNNAMED
  --add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED
  --add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED
  --add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED
  --add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED
  --add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED
  --add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED
  --add-opens=java.base/java.lang=ALL-UNNAMED
  --add-opens=java.base/java.net=ALL-UNNAMED
  --add-opens=java.base/java.io=ALL-UNNAMED
  --add-opens=java.base/java.nio=ALL-UNNAMED
  --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
  --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
  --add-opens=java.base/java.text=ALL-UNNAMED
  --add-opens=java.base/java.time=ALL-UNNAMED
  --add-opens=java.base/java.util=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent.locks=ALL-UNNAMED
# Task managers care for throughput, and their heap is small enough for short pauses.
env.java.opts.taskmanager: -XX:+UseParallelGC

# Flink has no login, and whoever reaches these ports can run code. They stay on loopback until you name
# the addresses of a private network, here or with -D on each machine.
jobmanager.rpc.address: 127.0.0.1
jobmanager.bind-host: 127.0.0.1
taskmanager.host: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1
# The web UI is for looking. A cancel from it would take no savepoint.
web.submit.enable: false
web.cancel.enable: false

# The job manager holds no rows; application mode also runs Lockstep's start-up checks in it.
jobmanager.memory.process.size: 2g
# About 1.6 GB of heap for write buffers, bulks and compactions, and 1.3 GB for RocksDB.
taskmanager.memory.process.size: 4g
taskmanager.memory.managed.fraction: 0.4
# Kafka's and Elasticsearch's clients use direct buffers, for which Flink's default leaves nothing.
taskmanager.memory.task.off-heap.size: 128m
# One slot for each core.
taskmanager.numberOfTaskSlots: 2
parallelism.default: 2
# Fills all task managers evenly, not one after the other.
taskmanager.load-balance.mode: SLOTS

# The numbers that 'lockstep status' and 'run --until-caught-up' read travel with heartbeats.
heartbeat.interval: 2 s
# After a failover, a task manager that survived restores from its own disk.
execution.state-recovery.from-local: true
# A second checkpoint to go back to, should the newest be unreadable.
execution.checkpointing.num-retained: 2
# A slow sink then holds back a second of data, not full buffers, so barriers still get through soon.
taskmanager.network.memory.buffer-debloat.enabled: true

# For a job that outlives its job manager, add ZooKeeper and a shared folder:
# high-availability.type: zookeeper
# high-availability.zookeeper.quorum: zk1:2181,zk2:2181,zk3:2181
# high-availability.storageDir: hdfs:///lockstep/ha

# Prometheus. This reporter listens on every interface, so it is off until you ask for it. The range lets
# several processes share a machine.
# metrics.reporter.prometheus.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
# metrics.reporter.prometheus.port: 9249-9259
