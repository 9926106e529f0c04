apiVersion: v1
kind: Pod
metadata:
  {{- include "harmonies.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "harmonies.pod" (list . (pick .Values.api "nodeSelector" "tolerations")) | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: test
      {{- include "harmonies.container" . | nindent 6 }}
      resources:
        requests: {cpu: 50m, memory: 32Mi}
        limits: {memory: 128Mi}
      command:
        - python
        - -c
        - |
          {{- .Files.Get "files/play_a_game.py" | nindent 10 }}
        - http://{{ include "harmonies.name" (list . "api") }}:{{ .Values.service.port }}
      {{- with include "harmonies.apiKeyEnv" . }}
      env:
        {{- . | nindent 8 }}
      {{- end }}
