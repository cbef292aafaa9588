# What every run's Job has in common. Manifests.java fills in the rest.
apiVersion: batch/v1
kind: Job
metadata: {}
spec:
  completionMode: Indexed
  # A failed worker is not run again, and the others go on. backoffLimit: 0 would end them all.
  backoffLimitPerIndex: 0
  podReplacementPolicy: Failed
  # Removes the run if plaza is killed before it can.
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      # An evicted worker's measurements are lost, so autoscalers are asked to leave its node.
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # A Service named plaza would set PLAZA_PORT and the like.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      # A worker beside the server would take its CPU. This is only a preference, so that one node is enough.
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                namespaceSelector: {}
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: plaza
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
      containers:
        - env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            # Netty unpacks its native library here.
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir: {}
