# For `promtool test rules`. Each alert must fire for instance "a", and stay quiet for "well".
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="boardhall",instance="a"}', values: 1 0x40 }
      - { series: 'up{job="boardhall",instance="well"}', values: 1x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallDown", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_database_up{instance="a"}', values: 1 0x40 }
      - { series: 'boardhall_database_up{instance="well"}', values: 1x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallDatabaseDown", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_clocks_running{instance="a"}', values: 1 0x40 }
      - { series: 'boardhall_clocks_running{instance="well"}', values: 1x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallClocksStopped", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_nats_up{instance="a"}', values: 1 0x40 }
      - { series: 'boardhall_nats_up{instance="well"}', values: 1x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallNatsDown", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_peer_up{instance="a",peer="b"}', values: 1 0x40 }
      - { series: 'boardhall_peer_up{instance="well",peer="b"}', values: 1x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallNodeUnheard", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_nodes_retired_total{instance="a"}', values: 0+1x41 }
      - { series: 'boardhall_nodes_retired_total{instance="well"}', values: 0x20 1x20 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallNodesKeepDying", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_move_latency_seconds_bucket{instance="a",le="0.1"}', values: 0x41 }
      - { series: 'boardhall_move_latency_seconds_bucket{instance="a",le="0.5"}', values: 0+9x41 }
      - { series: 'boardhall_move_latency_seconds_bucket{instance="a",le="+Inf"}', values: 0+9x41 }
      - { series: 'boardhall_move_latency_seconds_bucket{instance="well",le="0.1"}', values: 0+9x41 }
      - { series: 'boardhall_move_latency_seconds_bucket{instance="well",le="+Inf"}', values: 0+9x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallSlowMoves", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_connections{instance="a"}', values: 95x41 }
      - { series: 'boardhall_connections{instance="well"}', values: 50x41 }
      - { series: 'boardhall_connections_limit{instance="a"}', values: 100x41 }
      - { series: 'boardhall_connections_limit{instance="well"}', values: 100x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallNearlyFull", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_refusals_total{instance="a",code="unavailable"}', values: 0+5x41 }
      - { series: 'boardhall_refusals_total{instance="well",code="unavailable"}', values: 3x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallRefusing", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_refusals_total{instance="a",code="rate_limited"}', values: 0+600x41 }
      - { series: 'boardhall_refusals_total{instance="well",code="rate_limited"}', values: 0+5x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallRateLimiting", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_queue_wait_seconds_bucket{instance="a",le="60"}', values: 0x41 }
      - { series: 'boardhall_queue_wait_seconds_bucket{instance="a",le="300"}', values: 0+9x41 }
      - { series: 'boardhall_queue_wait_seconds_bucket{instance="a",le="+Inf"}', values: 0+9x41 }
      - { series: 'boardhall_queue_wait_seconds_bucket{instance="well",le="60"}', values: 0+9x41 }
      - { series: 'boardhall_queue_wait_seconds_bucket{instance="well",le="+Inf"}', values: 0+9x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallLongWaits", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
  - interval: 1m
    input_series:
      - { series: 'boardhall_certificate_expiry_timestamp_seconds{instance="a"}', values: 86400x41 }
      - { series: 'boardhall_certificate_expiry_timestamp_seconds{instance="well"}', values: 5000000x41 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="BoardhallCertificateExpiring", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{instance="a"}', value: 1 }]
