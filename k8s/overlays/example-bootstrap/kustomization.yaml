# The example's first load, as a batch job under a name of its own. Apply it before ../example, and delete its
# FlinkDeployment when it has finished.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../example
components:
  - ../../bootstrap
