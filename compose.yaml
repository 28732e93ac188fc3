# Turnhall on PostgreSQL, on one machine. See docs/deploying.md.
name: turnhall

services:
  turnhall:
    build: .
    image: turnhall:local
    environment:
      TURNHALL_STORE: postgresql://turnhall@postgres/turnhall
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      # These are passed on if you set them.
      TURNHALL_OPERATOR_KEY:
      TURNHALL_OPEN_LOBBY:
      TURNHALL_JWKS_URL:
      TURNHALL_JWT_ISSUER:
      TURNHALL_JWT_AUDIENCE:
      TURNHALL_RANKINGS_NEED_SIGN_IN:
      TURNHALL_WEBHOOK_URL:
      TURNHALL_WEBHOOK_SECRET:
      TURNHALL_ALLOW_ORIGIN:
      TURNHALL_TRUSTED_PROXY:
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: turnhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - matches:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=turnhall]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

volumes:
  matches:
