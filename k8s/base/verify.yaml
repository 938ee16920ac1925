# Compares source, table and index each night, on a Flink inside the pod. Differences fail the Job.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: lockstep-verify
spec:
  schedule: "30 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          serviceAccountName: lockstep
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: verify
              image: lockstep:0.1.0
              args:
                - flink
                - run
                - --target=local
                - -Dparallelism.default=2
                - -Dtaskmanager.memory.managed.size=1g
                - /opt/flink/usrlib/lockstep-job.jar
                - verify
                - /etc/lockstep/pipeline.yaml
              envFrom:
                - secretRef: {name: lockstep-credentials}
              resources:
                requests: {cpu: 2, memory: 4Gi}
                limits: {memory: 4Gi}
              volumeMounts:
                - {name: pipeline, mountPath: /etc/lockstep, readOnly: true}
              securityContext:
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
          volumes:
            - name: pipeline
              configMap: {name: lockstep-pipeline}
