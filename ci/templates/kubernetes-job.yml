# Two Jobs that share a volume: apply the first, wait for it, then apply the second.
#
#   kubectl apply -f kubernetes-job.yml -l step=shards
#   kubectl wait --for=condition=complete --timeout=30m job/touchmove-shards
#   kubectl apply -f kubernetes-job.yml -l step=report
#
# The image holds touchmove and your implementation. The claim `touchmove-reports` is ReadWriteMany.
apiVersion: batch/v1
kind: Job
metadata:
  name: touchmove-shards
  labels: {step: shards}
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: registry.example/my-conformance:latest
          env:
            - {name: SPEC, value: chess}
            - {name: TARGET, value: adapter=python3 /app/adapter.py}
          workingDir: /reports
          command: [sh, -c]
          # Kubernetes counts from 0 and touchmove from 1. Status 1 is a divergence, which the report judges.
          args:
            - touchmove certify "$SPEC" --on "$TARGET" --shard "$((JOB_COMPLETION_INDEX + 1))/4" --json "shard-$JOB_COMPLETION_INDEX.json" || [ $? = 1 ]
          volumeMounts:
            - {name: reports, mountPath: /reports}
      volumes:
        - name: reports
          persistentVolumeClaim: {claimName: touchmove-reports}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: touchmove-report
  labels: {step: report}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: report
          image: registry.example/my-conformance:latest
          workingDir: /reports
          command: [sh, -c]
          args:
            - touchmove merge shard-*.json --json report.json --junit report.xml --html report.html
          volumeMounts:
            - {name: reports, mountPath: /reports}
      volumes:
        - name: reports
          persistentVolumeClaim: {claimName: touchmove-reports}
