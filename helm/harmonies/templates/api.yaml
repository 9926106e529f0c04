{{- $api := list . "api" -}}
{{ include "harmonies.deployment" $api }}
          command: [harmonies, serve, --workers, "0", --host, 0.0.0.0, --port, "8000"]
          env:
            {{- include "harmonies.env" . | nindent 12 }}
            {{- include "harmonies.apiKeyEnv" . | nindent 12 }}
            {{- /* `helm upgrade --reuse-values` from an earlier chart has no adminKeys at all. */}}
            {{- with (.Values.adminKeys).existingSecret }}
            - name: HARMONIES_ADMIN_KEYS
              valueFrom:
                secretKeyRef: {name: {{ quote . }}, key: {{ $.Values.adminKeys.key | default "admin-keys" | quote }}}
            {{- end }}
          ports:
            - {name: http, containerPort: 8000}
          # Ten minutes, since a migration that is killed begins again.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 300
          # /healthz holds while Redis is away, so an outage restarts nothing.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          # Games can still be read from a Redis that is full or read-only.
          readinessProbe:
            httpGet: {path: "/readyz?writes=false", port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Proxies learn a moment late that a pod is leaving.
            preStop:
              exec:
                command: [sleep, "5"]
---
apiVersion: v1
kind: Service
metadata:
  {{- include "harmonies.metadata" $api | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "harmonies.selector" $api | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
