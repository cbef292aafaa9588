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
    metadata: {}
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
