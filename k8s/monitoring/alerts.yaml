# Prometheus rules. The limits suit the default checkpoint-every and compact-every; daily snapshots lag by a day.
groups:
  - name: lockstep
    rules:
      - alert: LockstepIsDown
        expr: >-
          absent(flink_taskmanager_job_task_operator_lockstep_table_events)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No Lockstep job reports metrics. Run lockstep status, and read the job manager's log."
      - alert: LockstepKeepsRestarting
        expr: >-
          changes(flink_jobmanager_job_numRestarts[15m]) > 2
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job_name }} keeps restarting. The job manager's log has the cause."
      - alert: LockstepCheckpointsHaveStopped
        expr: >-
          changes(flink_jobmanager_job_numberOfCompletedCheckpoints[10m]) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job_name }} completes no checkpoint, so its tables get no commits."
      - alert: LockstepIndexTakesNoWrites
        expr: >-
          max by (job_name, table) (flink_taskmanager_job_task_operator_lockstep_table_indexStalledMs) > 120000
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Elasticsearch takes no writes of {{ $labels.table }}. The job waits and loses nothing."
      - alert: LockstepIsBehind
        expr: >-
          max by (job_name, table) (flink_taskmanager_job_task_operator_lockstep_table_sourceLagMs) > 600000
          and sum by (job_name, table) (rate(flink_taskmanager_job_task_operator_lockstep_table_events[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.table }} is over ten minutes behind its source."
      - alert: LockstepHasDeadLetters
        expr: >-
          sum by (job_name, table) (increase(flink_taskmanager_job_task_operator_lockstep_table_deadLetters[15m])) > 0
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.table }} has new dead letters. Run lockstep dead-letters list."
      - alert: LockstepSnapshotIsOld
        expr: >-
          max by (job_name, table) (flink_taskmanager_job_task_operator_lockstep_table_snapshotAgeMs) > 3 * 3600000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The plain snapshot of {{ $labels.table }} is over three hours behind its table."
      - alert: LockstepSeesUnlistedFields
        expr: >-
          max by (job_name, table) (flink_taskmanager_job_task_operator_lockstep_table_unlistedFields) > 0
        for: 5m
        labels: {severity: info}
        annotations:
          summary: "Events of {{ $labels.table }} have fields that the pipeline file does not list."
