image: {repository: games/harmonies, tag: "2"}
imagePullSecrets: [{name: pull}]
settings:
  trusted_proxies: [10.0.0.0/8, "fd00::/8"]
  rate_requests: 1000000
  heartbeat_seconds: 7.5
  access_log: off
  log_level: info
apiKey: {existingSecret: access}
api:
  autoscaling: {enabled: true}
  podAnnotations: {team: games}
  nodeSelector: {kubernetes.io/os: linux}
worker:
  autoscaling: {enabled: true, targetDueSeconds: 0.5}
  disruptionBudget: {maxUnavailable: 50%}
  tolerations: [{key: batch, operator: Exists}]
ingress: {enabled: true, className: nginx, host: harmonies.example, tlsSecret: tls}
httpRoute:
  enabled: true
  parentRefs: [{name: public, namespace: gateways}]
  hostnames: [harmonies.example]
networkPolicy:
  apiFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress}}}]
  metricsFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
serviceMonitor: {enabled: true, labels: {release: prometheus}}
prometheusRule: {enabled: true, labels: {release: prometheus}}
