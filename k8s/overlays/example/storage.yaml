# The operator needs these spelled out. Keep them under the pipeline's work-dir, where Lockstep cleans up.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: lockstep
spec:
  flinkConfiguration:
    state.checkpoints.dir: s3://example-bucket/lockstep/state/checkpoints
    state.savepoints.dir: s3://example-bucket/lockstep/state/savepoints
    high-availability.storageDir: s3://example-bucket/lockstep/state/ha
