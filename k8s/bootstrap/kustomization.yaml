# Turns an overlay's sync job into its bootstrap.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: CronJob}
    patch: |
      - {op: add, path: /spec/suspend, value: true}
  - target: {kind: FlinkDeployment}
    options: {allowNameChange: true}
    # With high availability Flink allows a program only one job, and a bootstrap may run several.
    patch: |
      - {op: replace, path: /metadata/name, value: lockstep-bootstrap}
      - {op: replace, path: /spec/job/args/0, value: bootstrap}
      - {op: replace, path: /spec/job/upgradeMode, value: stateless}
      - {op: remove, path: /spec/flinkConfiguration/high-availability.type}
