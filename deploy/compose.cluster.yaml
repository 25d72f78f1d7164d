# Two nodes on a Redis Cluster of three shards, each with a replica, behind Caddy. From the root:
#   UNTOLD_HOST_KEY=a-long-secret SITE=table.example.org docker compose -f deploy/compose.cluster.yaml up
# On one machine this only shows the parts. To outlive a machine, keep each replica on another.

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  environment:
    UNTOLD_REDIS: redis://redis-1:6379,redis-2:6379,redis-3:6379
    UNTOLD_HOST_KEY: ${UNTOLD_HOST_KEY:?choose a long random host key}
    UNTOLD_PUBLIC_URL: https://${SITE:?name the site}/
  networks: [default, cluster]
  depends_on:
    form-cluster: { condition: service_completed_successfully }
  restart: unless-stopped

x-redis: &redis
  image: redis:7
  command: >
    redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    --cluster-enabled yes --cluster-node-timeout 5000
  healthcheck:
    test: redis-cli ping | grep -q PONG
    interval: 2s
    # A large Redis answers LOADING for minutes.
    start_period: 30m
  restart: unless-stopped

services:
  node-a: *node
  node-b: *node

  # A Cluster knows its members by address, so each keeps its own.
  redis-1:
    <<: *redis
    volumes: [redis-1:/data]
    networks: { cluster: { ipv4_address: 172.29.0.11 } }
  redis-2:
    <<: *redis
    volumes: [redis-2:/data]
    networks: { cluster: { ipv4_address: 172.29.0.12 } }
  redis-3:
    <<: *redis
    volumes: [redis-3:/data]
    networks: { cluster: { ipv4_address: 172.29.0.13 } }
  redis-4:
    <<: *redis
    volumes: [redis-4:/data]
    networks: { cluster: { ipv4_address: 172.29.0.14 } }
  redis-5:
    <<: *redis
    volumes: [redis-5:/data]
    networks: { cluster: { ipv4_address: 172.29.0.15 } }
  redis-6:
    <<: *redis
    volumes: [redis-6:/data]
    networks: { cluster: { ipv4_address: 172.29.0.16 } }

  form-cluster:
    image: redis:7
    networks: [cluster]
    depends_on:
      redis-1: { condition: service_healthy }
      redis-2: { condition: service_healthy }
      redis-3: { condition: service_healthy }
      redis-4: { condition: service_healthy }
      redis-5: { condition: service_healthy }
      redis-6: { condition: service_healthy }
    command:
      - sh
      - -c
      - >-
        redis-cli -h redis-1 cluster info | grep -q cluster_slots_assigned:16384 ||
        redis-cli --cluster create 172.29.0.11:6379 172.29.0.12:6379 172.29.0.13:6379
        172.29.0.14:6379 172.29.0.15:6379 172.29.0.16:6379 --cluster-replicas 1 --cluster-yes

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

networks:
  cluster:
    internal: true
    ipam:
      config: [{ subnet: 172.29.0.0/24, ip_range: 172.29.0.128/25 }]

volumes:
  redis-1:
  redis-2:
  redis-3:
  redis-4:
  redis-5:
  redis-6:
  certificates:
