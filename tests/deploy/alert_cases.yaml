# For `promtool test rules`. Each case lists every alert that fires, so the others must stay quiet.
rule_files: [../../helm/harmonies/files/alerts.yaml]
evaluation_interval: 30s
tests:
  - name: one process down, refusals, a few errors, one failed job and backlogs that nobody waits for
    interval: 30s
    input_series:
      - {series: 'up{job="harmonies-api", instance="a"}', values: 1x60}
      - {series: 'up{job="harmonies-api", instance="b"}', values: 0x60}
      - {series: 'harmonies_redis_up{job="harmonies-api", instance="a"}', values: 1x20 0 1x39}
      - {series: 'harmonies_requests_total{job="harmonies-api", route="get_game", status="200"}', values: 0+50x60}
      - {series: 'harmonies_requests_total{job="harmonies-api", route="get_game", status="429"}', values: 0+50x60}
      - {series: 'harmonies_requests_total{job="harmonies-api", route="get_game", status="500"}', values: 0+4x60}
      - {series: 'harmonies_redis_writable{job="harmonies-api", instance="a"}', values: 1x10 0 0 1x47}
      - {series: 'harmonies_oldest_due_seconds{job="harmonies-api", lane="expiry"}', values: 0+30x60}
      - {series: 'harmonies_job_failures_total{job="harmonies-worker", lane="urgent"}', values: 0x4 1x56}
      - {series: 'harmonies_oldest_due_seconds{job="harmonies-api", lane="background"}', values: 0+30x60}
      - {series: 'harmonies_oldest_due_seconds{job="harmonies-api", lane="replies"}', values: 1x20 45 1x39}
    promql_expr_test:
      - {expr: 'max_over_time(ALERTS{alertstate="firing"}[30m])', eval_time: 30m, exp_samples: []}

  - name: every API process is down
    interval: 30s
    input_series:
      - {series: 'up{job="harmonies-api"}', values: 1 0x20}
      - {series: 'up{job="another"}', values: 1x21}
    promql_expr_test:
      - expr: &firing count by (alertname, lane) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: '{alertname="HarmoniesDown"}', value: 1}]

  - name: no API pod is left to scrape
    interval: 30s
    input_series:
      - {series: 'up{job="harmonies-api"}', values: 1 stale}
    promql_expr_test:
      - {expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="HarmoniesDown"}', value: 1}]}

  - name: Redis is down
    interval: 30s
    input_series:
      - &up {series: 'up{job="harmonies-api"}', values: 1x60}
      - {series: 'harmonies_redis_up{job="harmonies-api"}', values: 1 0x60}
      - &no-writes {series: 'harmonies_redis_writable{job="harmonies-api"}', values: 0x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="HarmoniesRedisDown"}', value: 1}]}

  - name: Redis is full
    interval: 30s
    input_series:
      - *up
      - *no-writes
      - {series: 'harmonies_redis_up{job="harmonies-api"}', values: 1x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="HarmoniesRedisRefusesWrites"}', value: 1}]}

  - name: a tenth of requests fail, however many probes pass
    interval: 30s
    input_series:
      - *up
      - {series: 'harmonies_requests_total{job="harmonies-api", route="get_health", status="200"}', values: 0+900x60}
      - {series: 'harmonies_requests_total{job="harmonies-api", route="get_game", status="200"}', values: 0+9x60}
      - {series: 'harmonies_requests_total{job="harmonies-api", route="get_game", status="500"}', values: 0+1x60}
    alert_rule_test:
      - alertname: HarmoniesRequestsFail
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: 10% of requests fail.
              description: The API's log names the route and the cause.

  - name: no worker is left
    interval: 30s
    input_series:
      - *up
      - {series: 'harmonies_oldest_due_seconds{job="harmonies-api", instance="a", lane="replies"}', values: 0+30x60}
      - {series: 'harmonies_oldest_due_seconds{job="harmonies-api", instance="b", lane="replies"}', values: 0+30x60}
      - {series: 'harmonies_oldest_due_seconds{job="harmonies-api", instance="a", lane="urgent"}', values: 0x60}
    alert_rule_test:
      - alertname: HarmoniesWorkOverdue
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, lane: replies}
            exp_annotations:
              summary: Work in the replies lane has waited 4m 0s.
              description: Players wait for a bot, a clock or a score. Start workers, or add more.

  - name: a job fails at its longest back-off, in a worker and under `harmonies serve`
    interval: 5m
    input_series:
      - *up
      - {series: 'harmonies_job_failures_total{job="harmonies-worker", lane="urgent"}', values: 1+1x6}
      - {series: 'harmonies_job_failures_total{job="harmonies-api", lane="hints"}', values: 1+1x6}
    promql_expr_test:
      - expr: *firing
        eval_time: 25m
        exp_samples:
          - {labels: '{alertname="HarmoniesJobsKeepFailing", lane="urgent"}', value: 1}
          - {labels: '{alertname="HarmoniesJobsKeepFailing", lane="hints"}', value: 1}
