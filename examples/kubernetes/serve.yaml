# One plaza server, at ws://plaza:7700/ inside its namespace. Set the image, and make the token first:
#   kubectl create secret generic plaza-token --from-file=token
apiVersion: apps/v1
kind: Deployment
metadata:
  name: plaza
spec:
  # A world lives in one process. For several, give each its own Deployment and Service, and loadgen all their URLs.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: plaza
  template:
    metadata:
      labels:
        app.kubernetes.io/name: plaza
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          image: plaza:1.1.0
          args: [serve, --host=0.0.0.0, --port=7700]
          env:
            - name: PLAZA_TOKEN
              valueFrom:
                secretKeyRef: {name: plaza-token, key: token}
          ports:
            - {name: tcp, containerPort: 7700}
            - {name: udp, containerPort: 7700, protocol: UDP}
          # No CPU limit: a throttled tick is late for every client.
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 2Gi}
          # /healthz needs no token.
          startupProbe:
            httpGet: {path: /healthz, port: tcp}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /healthz, port: tcp}
            timeoutSeconds: 5
          # Patient, since a load test is meant to make the server slow.
          livenessProbe:
            httpGet: {path: /healthz, port: tcp}
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: plaza
spec:
  # Headless, so that clients reach the pod itself and no node tracks their connections for a Service.
  clusterIP: None
  selector:
    app.kubernetes.io/name: plaza
  ports:
    - {name: tcp, port: 7700}
    - {name: udp, port: 7700, protocol: UDP}
