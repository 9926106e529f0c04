# The image is not published: build the Dockerfile, and push it where your cluster can pull it.
image:
  repository: harmonies
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The server's settings. `idle_ttl: 86400` sets HARMONIES_IDLE_TTL.
# `root_path` also moves the paths of httpRoute and ingress. `min_replicas` needs externalRedis.
settings: {}

# A Secret with the key that clients must send to create games and players. Empty means none.
apiKey:
  existingSecret: ""
  key: api-key

# A Secret with the moderators' keys, as `name:secret` with commas. Empty means no moderators.
adminKeys:
  existingSecret: ""
  key: admin-keys

api:
  # Not used with autoscaling.
  replicas: 2
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 10
    targetCPUUtilization: 70
  resources:
    requests: {cpu: 500m, memory: 192Mi}
    limits: {memory: 512Mi}
  disruptionBudget:
    enabled: true
    maxUnavailable: 1
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

worker:
  # Not used with autoscaling.
  replicas: 2
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 10
    targetCPUUtilization: 70
    # The age of due work to scale on. It needs an external metrics adapter; 0 leaves CPU alone.
    targetDueSeconds: 2
  resources:
    requests: {cpu: "1", memory: 384Mi}
    limits: {memory: 1Gi}
  disruptionBudget:
    enabled: true
    maxUnavailable: 1
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# For the API and the workers alike, such as the certificate authority of an external Redis,
# or the file that `settings.blocked_names` names.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# For every pod and container of the chart. They meet the `restricted` pod security level.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

service:
  type: ClusterIP
  port: 80
  annotations: {}

# Two ways in. With either, set settings.trusted_proxies, or all clients count as the proxy.
# A route on a Gateway of yours, which also holds the certificate. It needs Gateway API 1.2.
httpRoute:
  enabled: false
  # Such as [{name: public, namespace: gateways, sectionName: https}].
  parentRefs: []
  # Empty means those of the Gateway.
  hostnames: []
  annotations: {}
ingress:
  enabled: false
  className: ""
  # Empty means any host.
  host: ""
  tlsSecret: ""
  annotations:
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    # Above the longest wait of a request, which is 60 s.
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"

# Each list holds NetworkPolicy peers, and an empty one means anywhere.
networkPolicy:
  enabled: true
  # Who may reach the API: the Gateway or the ingress controller, for one.
  apiFrom: []
  # Who may scrape the API and the workers.
  metricsFrom: []
  # Where an external Redis is.
  externalRedisTo: []
  # Where the workers may send webhooks, once `settings.webhook_origins` allows any.
  webhooksTo: []
  # Where the API may fetch signing keys, once `settings.oidc_issuers` names any.
  issuersTo: []

# Both need the Prometheus operator. The rules read what the ServiceMonitor scrapes.
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# With a Secret named here, no Redis is bundled.
externalRedis:
  existingSecret: ""
  urlKey: url
  # The key of a second URL, for the job queue. A Redis Cluster needs one.
  queueUrlKey: ""

# The bundled Redis: one pod, which writes each move to its volume before it is acknowledged.
redis:
  image:
    repository: redis
    tag: "8.2"
    pullPolicy: IfNotPresent
  # A Secret whose key `password` holds only letters, digits and `-._~`. Empty means a generated one.
  existingSecret: ""
  # When it is full, Redis refuses writes. Keep it at half of the memory limit, for log rewrites.
  maxMemory: 512mb
  resources:
    requests: {cpu: 250m, memory: 640Mi}
    limits: {memory: 1Gi}
  # Kubernetes lets no upgrade change these two.
  storage:
    size: 8Gi
    className: ""
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
