# Three nodes behind HAProxy, on one machine: docker compose -f deploy/cluster.compose.yml up -d
# Only the proxy can be reached from outside, so nothing here needs a password.
name: boardhall-cluster

x-node: &node
  build: ..
  environment:
    BOARDHALL_DATABASE_URL: postgres://boardhall@localhost/boardhall?host=/run/postgresql
    BOARDHALL_NATS_URL: nats://nats:4222
    # Docker picks the proxy's address from these.
    BOARDHALL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # Each is passed on from the shell or .env when set; `boardhall --help` explains them.
    BOARDHALL_PUBLIC_URL:
    BOARDHALL_ADMIN_TOKEN:
    BOARDHALL_METRICS_TOKEN:
    BOARDHALL_REGISTRATION:
    BOARDHALL_REGISTRATION_CODE:
    BOARDHALL_PRIVATE:
    BOARDHALL_LOG:
    BOARDHALL_LOG_FORMAT:
  networks:
    inside:
      aliases: [nodes]
  volumes:
    - socket:/run/postgresql
  depends_on:
    postgres:
      condition: service_healthy
    nats:
      condition: service_started
  restart: unless-stopped
  stop_grace_period: 15s

services:
  node1: *node
  node2: *node
  node3: *node

  proxy:
    image: haproxy:3.2-alpine
    ports:
      - "8080:8080"
    networks: [inside, default]
    volumes:
      - ./cluster.haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    restart: unless-stopped

  nats:
    image: nats:2.12-alpine
    networks: [inside]
    restart: unless-stopped

  postgres:
    extends:
      file: ../docker-compose.yml
      service: postgres

networks:
  inside:
    internal: true

volumes:
  database:
  socket:
