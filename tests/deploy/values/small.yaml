api: {replicas: 1, disruptionBudget: {enabled: false}}
worker: {replicas: 1, disruptionBudget: {enabled: false}}
service: {type: NodePort, port: 8080}
ingress: {enabled: true}
networkPolicy: {enabled: false}
redis:
  existingSecret: redis-password
  maxMemory: 64mb
  storage: {size: 1Gi, className: fast}
