{{- range $name, $role := pick .Values "api" "worker" }}
{{- with $role.autoscaling }}
{{- if .enabled }}
{{- if gt (int .minReplicas) (int .maxReplicas) }}
{{- fail (printf "%s.autoscaling.minReplicas is above maxReplicas." $name) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "harmonies.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "harmonies.name" (list $ $name) }}
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    # For workers too: an age near 0 does not say how many of them it takes to keep it there.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ .targetCPUUtilization }}}
    {{- with .targetDueSeconds }}
    - type: External
      external:
        metric:
          name: harmonies_oldest_due_seconds
          selector:
            matchLabels:
              job: {{ include "harmonies.name" (list $ "api") }}
            matchExpressions:
              - {key: lane, operator: NotIn, values: [background, expiry]}
        target: {type: Value, value: {{ printf "%dm" (mulf . 1000 | ceil | int) }}}
    {{- end }}
  behavior:
    # A backlog keeps ageing while new workers compile, so give each step time to show.
    scaleUp:
      policies:
        - {type: Percent, value: 100, periodSeconds: 60}
{{- end }}
{{- end }}
{{- end }}
