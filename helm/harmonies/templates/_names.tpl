{{/* Short enough that a StatefulSet's revision label, which adds to it, stays within 63. */}}
{{- define "harmonies.fullname" -}}
{{- $name := .Release.Name | replace "." "-" -}}
{{- if not (and (contains "harmonies" $name) (regexMatch "^[a-z]" $name)) -}}
{{- $name = printf "harmonies-%s" $name -}}
{{- end -}}
{{- if gt (len $name) 45 -}}
{{- $name = printf "%s-%s" (trunc 36 $name) (sha256sum $name | trunc 8) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{/* This and the next two take (list $ COMPONENT). */}}
{{- define "harmonies.name" -}}
{{ include "harmonies.fullname" (first .) }}-{{ last . }}
{{- end -}}

{{- define "harmonies.selector" -}}
app.kubernetes.io/name: harmonies
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "harmonies.metadata" -}}
{{- $ := first . -}}
name: {{ include "harmonies.name" . }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "harmonies.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
  helm.sh/chart: {{ printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" }}
{{- end -}}

{{- define "harmonies.redisSecret" -}}
{{ .Values.redis.existingSecret | default (include "harmonies.name" (list . "redis")) | quote }}
{{- end -}}

{{/* settings.root_path, with no slash at its end. */}}
{{- define "harmonies.rootPath" -}}
{{ .Values.settings.root_path | default "" | trimSuffix "/" }}
{{- end -}}

{{/* Each public path, and how it matches. /metrics and /readyz stay inside the cluster. */}}
{{- define "harmonies.publicPaths" -}}
{{- $root := include "harmonies.rootPath" . -}}
{{- with $root }}
{{ quote . }}: Exact
{{- end }}
{{- range $path, $type := dict "/" "Exact" "/healthz" "Exact" "/openapi.json" "Exact" "/v1" "Prefix" "/docs" "Prefix" "/web" "Prefix" }}
{{ print $root $path | quote }}: {{ $type }}
{{- end }}
{{- end -}}
