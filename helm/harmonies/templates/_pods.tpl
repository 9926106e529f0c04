{{/* What every pod has. Takes (list $ VALUES), with the component's own values. */}}
{{- define "harmonies.pod" -}}
{{- $ := first . -}}
serviceAccountName: {{ include "harmonies.name" (list $ "pods") }}
automountServiceAccountToken: false
{{- /* A Service named `harmonies` would otherwise set HARMONIES_PORT=tcp://... */}}
enableServiceLinks: false
securityContext: {{ toJson $.Values.podSecurityContext }}
{{- with $.Values.imagePullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
{{- range $field, $value := pick (last .) "nodeSelector" "tolerations" "affinity" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "harmonies.container" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion | toString) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext: {{ toJson .Values.securityContext }}
{{- end -}}

{{- define "harmonies.apiKeyEnv" -}}
{{- with .Values.apiKey.existingSecret -}}
- name: HARMONIES_API_KEY
  valueFrom:
    secretKeyRef: {name: {{ quote . }}, key: {{ quote $.Values.apiKey.key }}}
{{- end }}
{{- end -}}

{{- define "harmonies.env" -}}
{{- $external := .Values.externalRedis -}}
{{- if $external.existingSecret -}}
- name: HARMONIES_REDIS_URL
  valueFrom:
    secretKeyRef: {name: {{ quote $external.existingSecret }}, key: {{ quote $external.urlKey }}}
{{- with $external.queueUrlKey }}
- name: HARMONIES_QUEUE_URL
  valueFrom:
    secretKeyRef: {name: {{ quote $external.existingSecret }}, key: {{ quote . }}}
{{- end }}
{{- else -}}
{{- if $external.queueUrlKey }}
{{- fail "externalRedis.queueUrlKey needs externalRedis.existingSecret." }}
{{- end -}}
{{- if gt (int .Values.settings.min_replicas) 0 }}
{{- fail "settings.min_replicas needs externalRedis.existingSecret: the bundled Redis has no replica." }}
{{- end -}}
- name: REDIS_PASSWORD
  valueFrom:
    secretKeyRef: {name: {{ include "harmonies.redisSecret" . }}, key: password}
- name: HARMONIES_REDIS_URL
  value: redis://:$(REDIS_PASSWORD)@{{ include "harmonies.name" (list . "redis") }}:6379
{{- end }}
{{- range $name, $value := .Values.settings }}
- name: HARMONIES_{{ upper $name }}
  {{- /* YAML reads a bare `off` as false, and a template would print a million as 1e+06. */}}
  {{- if kindIs "bool" $value }}
  value: {{ ternary "on" "off" $value | quote }}
  {{- else if kindIs "string" $value }}
  value: {{ quote $value }}
  {{- else if kindIs "slice" $value }}
  value: {{ join "," $value | quote }}
  {{- else }}
  value: {{ toJson $value | quote }}
  {{- end }}
{{- end }}
{{- range .Values.extraEnv }}
- {{ toJson . }}
{{- end }}
{{- end -}}

{{/* A Deployment, up to its one container's own fields. Takes (list $ ROLE). */}}
{{- define "harmonies.deployment" -}}
{{- $ := first . -}}
{{- $role := get $.Values (last .) -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "harmonies.metadata" . | nindent 2 }}
spec:
  {{- if not $role.autoscaling.enabled }}
  replicas: {{ $role.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "harmonies.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "harmonies.selector" . | nindent 8 }}
      {{- with $role.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- include "harmonies.pod" (list $ $role) | nindent 6 }}
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "harmonies.selector" . | nindent 14 }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: cache, emptyDir: {}}
        {{- range $.Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
      containers:
        - name: {{ last . }}
          {{- include "harmonies.container" $ | nindent 10 }}
          resources: {{ toJson $role.resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: cache, mountPath: /cache}
            {{- range $.Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
{{- end -}}
