# The site behind TLS. Set SECRET_KEY and SPIDER_HOSTS in .env first: see docs/hosting.md.
name: spider

x-spider: &spider
  # `migrate` builds it, since builds of one image side by side can collide.
  image: spider-site
  pull_policy: never
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  env_file:
    - path: .env
      required: false
  environment: &environment
    SPIDER_PRODUCTION: "1"
    SPIDER_HOSTS: ${SPIDER_HOSTS:-localhost}
    DATABASE_URL: ${DATABASE_URL:-postgres://spider:${POSTGRES_PASSWORD:-spider}@postgres/spider}
    REDIS_URL: ${REDIS_URL:-redis://redis/0}
    SPIDER_POOL_SIZE: ${SPIDER_POOL_SIZE:-600}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *spider
    build: .
    pull_policy: build
    command: spider migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *spider
    command: gunicorn --config python:spider_site.web_server --bind 0.0.0.0:8000
    environment:
      <<: *environment
      WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
      # Only the proxy can reach this port, and it replaces any forwarding headers it is sent.
      FORWARDED_ALLOW_IPS: "*"
      PROMETHEUS_MULTIPROC_DIR: /metrics
    ulimits: &open-files
      nofile: 65536
    tmpfs: ["/metrics:mode=1777"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *spider
    command: celery --quiet -A spider_site worker --queues default --concurrency 2

  # Each kind of search has workers of its own, so that none can hold up another, or a race's timer.
  deal-worker:
    <<: *spider
    # The pool can wait for a quiet moment: `nice` says so to a host, and `cpu_shares` to Docker.
    command: nice celery --quiet -A spider_site worker --queues deals --concurrency 1
    cpu_shares: 128

  hint-worker:
    <<: *spider
    command: celery --quiet -A spider_site worker --queues hints --concurrency 2

  review-worker:
    <<: *spider
    command: celery --quiet -A spider_site worker --queues reviews --concurrency 1

  # It waits on other people's servers, and a burst of reminders must not slow a move.
  notice-worker:
    <<: *spider
    command: nice celery --quiet -A spider_site worker --queues notices --concurrency 1
    cpu_shares: 256

  beat:
    <<: *spider
    command: celery --quiet -A spider_site beat

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    # Caddy wants spaces between host names, where the site takes commas too.
    command:
      - sh
      - -c
      - SPIDER_HOSTS=$$(echo "$$SPIDER_HOSTS" | tr , " ") exec caddy run --config /etc/caddy/Caddyfile
    environment:
      SPIDER_HOSTS: ${SPIDER_HOSTS:-localhost}
    ulimits: *open-files
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-spider}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spider]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it is worth saving.
    command: redis-server --save ""

networks:
  default:
    # Without it, every IPv6 visitor arrives from one address, and they share one rate limit.
    enable_ipv6: true

volumes:
  certificates:
  database:
