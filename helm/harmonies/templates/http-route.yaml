{{- with .Values.httpRoute }}
{{- if .enabled }}
{{- if not .parentRefs }}
{{- fail "httpRoute.enabled needs httpRoute.parentRefs, which name the Gateway." }}
{{- end }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "harmonies.metadata" (list $ "api") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  parentRefs: {{ toJson .parentRefs }}
  {{- with .hostnames }}
  hostnames: {{ toJson . }}
  {{- end }}
  rules:
    - matches:
        {{- range $path, $type := include "harmonies.publicPaths" $ | fromYaml }}
        - path: {type: {{ eq $type "Prefix" | ternary "PathPrefix" $type }}, value: {{ quote $path }}}
        {{- end }}
      # No limit: a stream lasts as long as its game, and Envoy's default would end it at 15 s.
      timeouts: {request: 0s}
      backendRefs:
        - name: {{ include "harmonies.name" (list $ "api") }}
          port: {{ $.Values.service.port }}
{{- end }}
{{- end }}
