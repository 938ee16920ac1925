apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: lockstep
spec:
  image: lockstep:0.1.0
  flinkVersion: v1_20
  serviceAccount: lockstep
  # flink-conf/config.yaml gives the reasons for the settings that it shares with these.
  flinkConfiguration:
    high-availability.type: kubernetes
    env.java.opts.taskmanager: -XX:+UseParallelGC
    taskmanager.numberOfTaskSlots: "2"
    taskmanager.memory.task.off-heap.size: 128m
    taskmanager.network.memory.buffer-debloat.enabled: "true"
    heartbeat.interval: 2 s
    execution.checkpointing.num-retained: "2"
    web.submit.enable: "false"
    metrics.reporter.prometheus.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
    metrics.reporter.prometheus.port: "9249"
    # A native savepoint copies RocksDB's files. A canonical one rewrites every key.
    kubernetes.operator.savepoint.format.type: NATIVE
  jobManager:
    resource: {cpu: 1, memory: 2048m}
  taskManager:
    resource: {cpu: 2, memory: 4096m}
  podTemplate:
    metadata:
      labels:
        app.kubernetes.io/name: lockstep
    spec:
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: flink-main-container
          envFrom:
            - secretRef: {name: lockstep-credentials}
          ports:
            - {name: metrics, containerPort: 9249}
          volumeMounts:
            - {name: pipeline, mountPath: /etc/lockstep, readOnly: true}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      volumes:
        - name: pipeline
          configMap: {name: lockstep-pipeline}
  job:
    jarURI: local:///opt/flink/usrlib/lockstep-job.jar
    args: [run, /etc/lockstep/pipeline.yaml]
    parallelism: 2
    upgradeMode: savepoint
    # Lockstep itself judges which state the job may drop, such as a removed table's.
    allowNonRestoredState: true
    state: running
