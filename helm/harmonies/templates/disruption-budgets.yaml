{{- range $name, $role := pick .Values "api" "worker" }}
{{- if $role.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "harmonies.metadata" (list $ $name) | nindent 2 }}
spec:
  maxUnavailable: {{ toJson $role.disruptionBudget.maxUnavailable }}
  # No API pod is ready while Redis is away, and that must not block the drain of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "harmonies.selector" (list $ $name) | nindent 6 }}
{{- end }}
{{- end }}
