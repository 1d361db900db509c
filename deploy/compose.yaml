# Two nodes, a durable Valkey, PostgreSQL and a proxy that gets its own certificate:
#   SITE=cards.example.org docker compose -f deploy/compose.yaml up -d --build
name: spite-and-malice

# A container gets 1,024 open files by default, and each player's socket is one.
x-open-files: &open-files
  nofile: 65536

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    REDIS_URL: redis://store:6379
    DATABASE_URL: postgres://spite@database/spite
    SPITE_BACKUP_DIR: /backups
    SPITE_PROXIES: "1"
    SPITE_CONTACT: ${SPITE_CONTACT:-}
    SPITE_METRICS_TOKEN: ${SPITE_METRICS_TOKEN:-}
  volumes: [backups:/backups]
  networks: [default, stores]
  depends_on:
    store:
      condition: service_healthy
    database:
      condition: service_healthy
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  ulimits: *open-files
  restart: unless-stopped

services:
  node-a: *node
  node-b: *node

  store:
    image: valkey/valkey:9
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: [games:/data]
    networks: [stores]
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep PONG]
      interval: 2s
      retries: 60
    restart: unless-stopped

  # It has no password, because only the nodes share its network.
  database:
    image: postgres:18
    environment:
      POSTGRES_USER: spite
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: [scores:/var/lib/postgresql]
    networks: [stores]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spite]
      interval: 2s
      retries: 60
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      SITE: ${SITE:-localhost}
      NODES: node-a:8000 node-b:8000
    ports: ["80:80", "443:443"]
    ulimits: *open-files
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

# Without IPv6 inside, every IPv6 visitor would arrive from the gateway's address, and all would share one limit.
networks:
  default:
    enable_ipv6: true
  stores:
    internal: true

volumes:
  games:
  scores:
  backups:
  certificates:
