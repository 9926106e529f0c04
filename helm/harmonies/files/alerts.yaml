# Prometheus rules for Harmonies. They expect the scrape jobs `harmonies-api` and
# `harmonies-worker`. Where `harmonies serve` runs the workers, scrape it as `harmonies-api`.
groups:
  - name: harmonies
    rules:
      - alert: HarmoniesDown
        expr: absent(up{job="harmonies-api"} == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No API process answers.
          description: Read the API's log. It does not start while Redis is out of reach.

      - alert: HarmoniesRedisDown
        expr: max(harmonies_redis_up{job="harmonies-api"}) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No API process can read from Redis.
          description: Games are paused, and go on by themselves when Redis is back.

      - alert: HarmoniesRedisRefusesWrites
        expr: max(harmonies_redis_up{job="harmonies-api"} - harmonies_redis_writable{job="harmonies-api"}) == 1
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: Redis can be read, but refuses writes.
          description: Redis is out of memory or disk, has become a replica, or has too few replicas.

      - alert: HarmoniesRequestsFail
        expr: >-
          sum(rate(harmonies_requests_total{job="harmonies-api", route!~"get_health|get_readiness|get_metrics", status=~"5.."}[5m]))
          / sum(rate(harmonies_requests_total{job="harmonies-api", route!~"get_health|get_readiness|get_metrics"}[5m]))
          > 0.05
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail."
          description: The API's log names the route and the cause.

      # Nobody waits for the games of bots alone, or for expiry, so those lanes may fall behind.
      - alert: HarmoniesWorkOverdue
        expr: max by (lane) (harmonies_oldest_due_seconds{job="harmonies-api", lane!~"background|expiry"}) > 30
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Work in the {{ $labels.lane }} lane has waited {{ $value | humanizeDuration }}.
          description: Players wait for a bot, a clock or a score. Start workers, or add more.

      # A failing job is tried at least every 5 minutes. One failure leaves the window in time.
      - alert: HarmoniesJobsKeepFailing
        expr: sum by (lane) (increase(harmonies_job_failures_total{job=~"harmonies-api|harmonies-worker"}[10m])) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Jobs in the {{ $labels.lane }} lane keep failing.
          description: A game may be stuck, or workers cannot take jobs. Their log names the cause.
