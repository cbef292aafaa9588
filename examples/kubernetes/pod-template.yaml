# For plaza loadgen --kubernetes --pod-template: workers on a pool of their own, from a private registry, outside a mesh.
metadata:
  annotations:
    sidecar.istio.io/inject: "false"
spec:
  nodeSelector:
    pool: load
  tolerations:
    - {key: dedicated, value: load, effect: NoSchedule}
  imagePullSecrets:
    - name: registry-login
  containers:
    - name: worker
      imagePullPolicy: IfNotPresent
