{{- if not .Values.externalRedis.existingSecret }}
{{- $redis := list . "redis" }}
{{- $values := .Values.redis }}
{{- if not $values.existingSecret }}
{{- $kept := lookup "v1" "Secret" .Release.Namespace (include "harmonies.name" $redis) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "harmonies.metadata" $redis | nindent 2 }}
data:
  password: {{ dig "data" "password" (randAlphaNum 32 | b64enc) $kept | quote }}
---
{{- end }}
apiVersion: v1
kind: Service
metadata:
  {{- include "harmonies.metadata" $redis | nindent 2 }}
spec:
  selector:
    {{- include "harmonies.selector" $redis | nindent 4 }}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "harmonies.metadata" $redis | nindent 2 }}
spec:
  serviceName: {{ include "harmonies.name" $redis }}
  replicas: 1
  selector:
    matchLabels:
      {{- include "harmonies.selector" $redis | nindent 6 }}
  # No version appears from here on, so that a new release does not restart Redis.
  template:
    metadata:
      labels:
        {{- include "harmonies.selector" $redis | nindent 8 }}
      {{- with $values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- include "harmonies.pod" (list . $values) | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: redis
          image: {{ printf "%s:%s" $values.image.repository (toString $values.image.tag) | quote }}
          imagePullPolicy: {{ $values.image.pullPolicy }}
          securityContext: {{ toJson .Values.securityContext }}
          resources: {{ toJson $values.resources }}
          command: [redis-server]
          args: [
            --port, "6379",
            --dir, /data,
            --requirepass, $(REDISCLI_AUTH),
            --save, "",
            --appendonly, "yes",
            --appendfsync, always,
            --maxmemory, {{ quote $values.maxMemory }},
            --maxmemory-policy, noeviction]
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: {{ include "harmonies.redisSecret" . }}, key: password}
          ports:
            - {name: redis, containerPort: 6379}
          # The port is open while Redis loads its files, so a long load is not cut short.
          livenessProbe:
            tcpSocket: {port: redis}
            failureThreshold: 6
          readinessProbe:
            exec:
              command: [sh, -c, redis-cli -p 6379 ping | grep -q PONG]
            periodSeconds: 2
            timeoutSeconds: 3
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $values.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote $values.storage.size }}}
{{- end }}
