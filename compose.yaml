# `docker compose up --build` serves http://127.0.0.1:8000. HARMONIES_ settings go in `.env`, such
# as HARMONIES_OIDC_ISSUERS or HARMONIES_WEBHOOK_ORIGINS. The three at the end name files of the host.
# Leave HARMONIES_MIN_REPLICAS at 0 until `redis` has a replica.
name: harmonies

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s

x-harmonies: &harmonies
  <<: *confined
  build: .
  tmpfs: [/tmp]
  env_file:
    - path: .env
      required: false
  environment: &environment
    HARMONIES_REDIS_URL: redis://redis:6379
    HARMONIES_API_KEY_FILE: ""
    HARMONIES_ADMIN_KEYS_FILE: ""
    HARMONIES_BLOCKED_NAMES: /etc/blocked-names
  configs: [{source: blocked-names, target: /etc/blocked-names}]
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *harmonies
    command: [serve, --workers, "0"]
    ports: ["127.0.0.1:8000:8000"]
    networks: [default, store]
    environment:
      <<: *environment
      HARMONIES_API_KEY_FILE: /run/secrets/api-key
      HARMONIES_ADMIN_KEYS_FILE: /run/secrets/admin-keys
    secrets: [api-key, admin-keys]

  worker:
    <<: *harmonies
    command: [worker]
    networks: [default, store]   # It posts webhooks.

  redis:
    <<: *confined
    image: redis:8.2
    user: redis
    # A move is on disk before it is acknowledged, and no game is evicted.
    command: [redis-server, --dir, /data, --save, "", --appendonly, "yes", --appendfsync, always,
              --maxmemory-policy, noeviction, --protected-mode, "no"]
    volumes: ["games:/data"]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 5m

networks:
  # Redis has no password, so it publishes no port and shares a network with nothing else.
  store:
    internal: true

volumes:
  games:

# Compose has no optional files, so one that is not named is empty.
secrets:
  api-key:
    file: ${HARMONIES_API_KEY_FILE:-/dev/null}
  admin-keys:
    file: ${HARMONIES_ADMIN_KEYS_FILE:-/dev/null}

configs:
  blocked-names:
    file: ${HARMONIES_BLOCKED_NAMES:-/dev/null}
