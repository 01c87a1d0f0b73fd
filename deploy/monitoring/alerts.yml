# Alert rules for Prometheus. The thresholds are starting points.
groups:
  - name: boardhall
    rules:
      - alert: BoardhallDown
        expr: up{job="boardhall"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} does not answer.'
          description: Read the end of its log.
      - alert: BoardhallDatabaseDown
        expr: boardhall_database_up == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot write to its database, so it refuses moves.'
          description: Its log names the cause.
      - alert: BoardhallClocksStopped
        expr: avg_over_time(boardhall_clocks_running[5m]) < 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Clocks keep stopping on {{ $labels.instance }}.'
          description: Its log says whether the database or the CPU is the cause.
      - alert: BoardhallNatsDown
        expr: boardhall_nats_up == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot reach NATS.'
          description: Check NATS, and the network to it.
      - alert: BoardhallNodeUnheard
        expr: boardhall_peer_up == 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} does not hear {{ $labels.peer }}.'
          description: Read the log of the node that fails /readyz.
      - alert: BoardhallNodesKeepDying
        expr: sum(increase(boardhall_nodes_retired_total[15m])) > 2
        labels: { severity: warning }
        annotations:
          summary: 'Nodes have died several times in 15 minutes.'
          description: The other nodes log their names.
      - alert: BoardhallSlowMoves
        expr: histogram_quantile(0.99, rate(boardhall_move_latency_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Moves on {{ $labels.instance }} are slow.'
          description: If commits are slow too, it is the disk or the database; if not, the CPU.
      - alert: BoardhallNearlyFull
        expr: boardhall_connections / boardhall_connections_limit > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} has nearly as many connections as it takes.'
          description: Raise --max-connections and the limit on open files, or add a node.
      - alert: BoardhallRefusing
        expr: sum by (instance) (rate(boardhall_refusals_total{code="unavailable"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} keeps answering "unavailable".'
          description: Compare its rooms, bot games and connections with their limits.
      - alert: BoardhallRateLimiting
        expr: sum by (instance) (rate(boardhall_refusals_total{code="rate_limited"}[15m])) > 1
        for: 5m
        labels: { severity: info }
        annotations:
          summary: 'Clients of {{ $labels.instance }} keep meeting a limit.'
          description: It is a flood, or a proxy is missing from --trusted-proxies.
      - alert: BoardhallLongWaits
        expr: histogram_quantile(0.9, rate(boardhall_queue_wait_seconds_bucket[30m])) > 60
        for: 10m
        labels: { severity: info }
        annotations:
          summary: 'Players wait long in the queue of {{ $labels.instance }}.'
          description: Raise --queue-gap or --queue-widen.
      - alert: BoardhallCertificateExpiring
        expr: boardhall_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: 'The certificate of {{ $labels.instance }} is missing, or expires within a week.'
          description: With --domain, its log says why; with --tls-cert, renew the files.
