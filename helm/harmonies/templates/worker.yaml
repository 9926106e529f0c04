{{- $worker := list . "worker" -}}
{{ include "harmonies.deployment" $worker }}
          command: [harmonies, worker, --metrics-host, 0.0.0.0, --metrics-port, "8000"]
          env:
            {{- include "harmonies.env" . | nindent 12 }}
          ports:
            - {name: http, containerPort: 8000}
          # The port opens once the bot is compiled for this node's CPU.
          startupProbe:
            httpGet: {path: /metrics, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /metrics, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /metrics, port: http}
            timeoutSeconds: 5
---
# Only for Prometheus, which finds the workers by it.
apiVersion: v1
kind: Service
metadata:
  {{- include "harmonies.metadata" $worker | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "harmonies.selector" $worker | nindent 4 }}
  ports:
    - {name: http, port: 8000, targetPort: http}
