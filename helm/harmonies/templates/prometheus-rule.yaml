{{- if .Values.prometheusRule.enabled }}
{{- /* The operator names each job after its Service. Other releases must not count. */}}
{{- $jobs := printf "${1}%s-${2}" (include "harmonies.fullname" .) }}
{{- $rules := regexReplaceAll "([\"|])harmonies-(api|worker)" (.Files.Get "files/alerts.yaml") $jobs }}
{{- $rules = $rules | replace "{job=" (printf "{namespace=%q, job=" .Release.Namespace) | fromYaml }}
{{- range $rules.groups }}
{{- range .rules }}
{{- $_ := merge .labels (dict "namespace" $.Release.Namespace "release" $.Release.Name) }}
{{- end }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "harmonies.metadata" (list . "alerts") | nindent 2 }}
    {{- with .Values.prometheusRule.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- toYaml $rules | nindent 2 }}
{{- end }}
