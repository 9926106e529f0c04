{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $pods := dict }}
{{- range list "api" "worker" "redis" "test" }}
{{- $labels := include "harmonies.selector" (list $ .) | fromYaml }}
{{- $_ := set $pods . (dict "podSelector" (dict "matchLabels" $labels)) }}
{{- end }}
{{- $callers := dict "api" list "worker" $policy.metricsFrom }}
{{- with $policy.apiFrom }}
{{- $_ := set $callers "api" (concat . $policy.metricsFrom (list $pods.test)) }}
{{- end }}
{{- range $role, $from := $callers }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "harmonies.metadata" (list $ $role) | nindent 2 }}
spec:
  podSelector: {{ toJson (get $pods $role).podSelector }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 8000, protocol: TCP}]
      {{- with $from }}
      from: {{ toJson . }}
      {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- if get $.Values.settings (ternary "oidc_issuers" "webhook_origins" (eq $role "api")) }}
    {{- with get $policy (ternary "issuersTo" "webhooksTo" (eq $role "api")) }}
    - to: {{ toJson . }}
    {{- else }}
    - ports: [{protocol: TCP}]
    {{- end }}
    {{- end }}
    {{- if not $.Values.externalRedis.existingSecret }}
    - to: [{{ toJson $pods.redis }}]
      ports: [{port: 6379, protocol: TCP}]
    {{- else if $policy.externalRedisTo }}
    - to: {{ toJson $policy.externalRedisTo }}
    {{- else }}
    - ports: [{protocol: TCP}]
    {{- end }}
{{- end }}
{{- if not .Values.externalRedis.existingSecret }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "harmonies.metadata" (list . "redis") | nindent 2 }}
spec:
  podSelector: {{ toJson $pods.redis.podSelector }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: {{ toJson (list $pods.api $pods.worker) }}
      ports: [{port: 6379, protocol: TCP}]
{{- end }}
{{- end }}
