externalRedis: {existingSecret: store, queueUrlKey: queue-url}
networkPolicy:
  externalRedisTo: [{ipBlock: {cidr: 192.0.2.0/24}}]
extraEnv: [{name: TZ, value: UTC}]
extraVolumes: [{name: authority, secret: {secretName: redis-authority}}]
extraVolumeMounts: [{name: authority, mountPath: /etc/redis-authority, readOnly: true}]
