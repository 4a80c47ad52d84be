# Arena on PostgreSQL, behind Caddy for HTTPS. See docs/operating/deploying.md.
name: arena

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      ARENA_DOMAIN: ${ARENA_DOMAIN:?Put ARENA_DOMAIN in deploy/.env}
      ARENA_SERVERS: arena:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]

  arena:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    command: arena serve --host 0.0.0.0 --public-url https://${ARENA_DOMAIN} --proxy 172.29.71.0/24
    environment:
      ARENA_DB: postgresql://arena@postgres/arena
      PGPASSWORD: ${ARENA_DB_PASSWORD:?Put ARENA_DB_PASSWORD in deploy/.env}
      ARENA_SMTP_URL: ${ARENA_SMTP_URL:-}
      ARENA_MAIL_FROM: ${ARENA_MAIL_FROM:-}
    stop_grace_period: 30s
    volumes:
      - backups:/data
    networks: [front, back]
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    # By default it would log the statement and the row of each failure, and a row can be a ballot.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${ARENA_DB_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena]
      interval: 5s
    volumes:
      - store:/var/lib/postgresql/data
    networks: [back]

networks:
  # Only Caddy and Arena are on it, so Arena believes its forwarded headers.
  front:
    ipam:
      config:
        - subnet: 172.29.71.0/24
  back:
    internal: true

volumes:
  backups:
  certificates:
  store:
