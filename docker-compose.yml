# Boardhall on PostgreSQL. The database has no network, and so needs no password: the only way in
# is its Unix socket, on a volume that these two containers share.
services:
  boardhall:
    build: .
    ports:
      # With BOARDHALL_DOMAIN, publish "80:8080" and "443:8080" instead.
      - "8080:8080"
    environment:
      BOARDHALL_DATABASE_URL: postgres://boardhall@localhost/boardhall?host=/run/postgresql
      # Each is passed on from the shell or .env when set; `boardhall --help` explains them.
      BOARDHALL_DOMAIN:
      BOARDHALL_PUBLIC_URL:
      BOARDHALL_ADMIN_TOKEN:
      BOARDHALL_METRICS_TOKEN:
      BOARDHALL_REGISTRATION:
      BOARDHALL_REGISTRATION_CODE:
      BOARDHALL_PRIVATE:
      BOARDHALL_CHAT:
      BOARDHALL_RATING_SYSTEM:
      BOARDHALL_MATCHMAKING:
      BOARDHALL_TRUSTED_PROXIES:
      BOARDHALL_ALLOWED_ORIGINS:
      BOARDHALL_RATE_LIMITS:
      BOARDHALL_LOG:
      BOARDHALL_LOG_FORMAT:
    volumes:
      - socket:/run/postgresql
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    # The server finishes its writes within 10 s of SIGTERM.
    stop_grace_period: 15s

  postgres:
    # Another major version cannot read this one's files: move up with pg_dump.
    image: postgres:17-bookworm
    network_mode: none
    environment:
      POSTGRES_USER: boardhall
      POSTGRES_DB: boardhall
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over loopback, since the socket also answers while the first start is still setting up.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=boardhall"]
      interval: 2s
      start_period: 2m
    shm_size: 256mb
    restart: unless-stopped

volumes:
  database:
  socket:
