# Lets Kustomize rewrite names inside a FlinkDeployment. An edited pipeline file then gives its ConfigMap a new name,
# which the operator takes for an upgrade.
nameReference:
  - kind: ConfigMap
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/podTemplate/spec/volumes/configMap/name}
  - kind: Secret
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/podTemplate/spec/containers/envFrom/secretRef/name}
  - kind: ServiceAccount
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/serviceAccount}
images:
  - {kind: FlinkDeployment, path: spec/image}
