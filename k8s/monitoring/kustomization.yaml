# Alert rules for Prometheus and a dashboard for Grafana, as ConfigMaps that their loaders find by label.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
  - name: lockstep-alerts
    files: [alerts.yaml]
    options:
      labels: {prometheus_rules: "1"}
  - name: lockstep-dashboard
    files: [dashboard.json]
    options:
      labels: {grafana_dashboard: "1"}
