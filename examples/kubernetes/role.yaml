# All that 'plaza loadgen --kubernetes' does in a namespace. Grant it with:
#   kubectl create rolebinding plaza-loadgen --role=plaza-loadgen --user=NAME
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: plaza-loadgen
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, delete]
  - apiGroups: [""]
    resources: [configmaps, secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # Optional: the partial reports of an interrupted run.
  - apiGroups: [""]
    resources: [pods]
    verbs: [patch]
  # Optional: why a worker got no pod.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
