# The SKU table, with its work-dir on S3. Copy this folder, and create the Secret as docs/operations.md shows.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lockstep
resources:
  - ../../base
  - ../../monitoring
images:
  - {name: lockstep, newName: registry.example.com/lockstep, newTag: 0.1.0}
configMapGenerator:
  - name: lockstep-pipeline
    files: [pipeline.yaml]
patches:
  - target: {kind: FlinkDeployment}
    path: storage.yaml
