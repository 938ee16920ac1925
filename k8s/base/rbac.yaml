apiVersion: v1
kind: ServiceAccount
metadata:
  name: lockstep
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lockstep
rules:
  # The job manager starts and removes its task managers.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, delete]
  # Leader election and the pointer to the last checkpoint.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, update, patch, delete]
  # The job manager's Deployment owns those pods and ConfigMaps.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lockstep
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: lockstep}
subjects:
  - {kind: ServiceAccount, name: lockstep}
