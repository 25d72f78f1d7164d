# Two nodes on one Redis, behind Caddy. From the repository's root:
#   UNTOLD_HOST_KEY=a-long-secret SITE=table.example.org docker compose -f deploy/compose.yaml up

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  environment:
    UNTOLD_REDIS: redis://redis:6379/0
    UNTOLD_HOST_KEY: ${UNTOLD_HOST_KEY:?choose a long random host key}
    UNTOLD_PUBLIC_URL: https://${SITE:?name the site}/
  depends_on:
    redis: { condition: service_healthy }
  restart: unless-stopped

services:
  node-a: *node
  node-b: *node

  redis:
    image: redis:7
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: [tables:/data]
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      # A large Redis answers LOADING for minutes.
      start_period: 30m
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      SITE: ${SITE}
      NODES: node-a:8420 node-b:8420
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  tables:
  certificates:
