# The sync job and its nightly check. An overlay supplies the ConfigMap 'lockstep-pipeline', the
# Secret 'lockstep-credentials', and the folders of the job's state: see ../overlays/example.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - rbac.yaml
  - flink-deployment.yaml
  - verify.yaml
configurations:
  - references.yaml
