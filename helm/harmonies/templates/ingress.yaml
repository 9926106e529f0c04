{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "harmonies.metadata" (list $ "api") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - secretName: {{ quote .tlsSecret }}
      hosts: [{{ required "ingress.tlsSecret needs ingress.host." .host | quote }}]
  {{- end }}
  rules:
    - http:
        paths:
          {{- range $path, $type := include "harmonies.publicPaths" $ | fromYaml }}
          - path: {{ $path }}
            {{- /* ingress-nginx refuses a dot in an Exact or Prefix path. */}}
            pathType: {{ hasSuffix ".json" $path | ternary "ImplementationSpecific" $type }}
            backend:
              service:
                name: {{ include "harmonies.name" (list $ "api") }}
                port: {name: http}
          {{- end }}
      {{- with .host }}
      host: {{ quote . }}
      {{- end }}
{{- end }}
{{- end }}
