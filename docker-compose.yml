services:
  boardhall:
    build: .
    ports:
      - "8080:8080"
    environment:
      # Passed on from the shell or .env when set. Without it there are no admin routes.
      BOARDHALL_ADMIN_TOKEN:
    volumes:
      - data:/data
    restart: unless-stopped
    # The server finishes its writes within 10 s of SIGTERM.
    stop_grace_period: 15s

volumes:
  data:
