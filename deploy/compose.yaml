# Two nodes, a durable Valkey and a proxy that gets its own certificate:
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
    SPITE_PROXIES: "1"
  depends_on:
    store:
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
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep PONG]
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

volumes:
  games:
  certificates:
