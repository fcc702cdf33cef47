# Copy .env.example to .env and fill it in, then: docker compose up -d --build
# docs/operations.md explains TLS, more processes, upgrades and backups.
name: calculation

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - app:/data
  environment:
    CALCULATION_PRODUCTION: "1"
    DATABASE_URL: postgres://calculation:${POSTGRES_PASSWORD:-calculation}@postgres/calculation
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:-}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-localhost}
    CALCULATION_HTTPS: ${CALCULATION_HTTPS:-1}
    CALCULATION_TRUSTED_PROXIES: ${CALCULATION_TRUSTED_PROXIES:-}
    CALCULATION_METRICS_TOKEN: ${CALCULATION_METRICS_TOKEN:-}
    EMAIL_URL: ${EMAIL_URL:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-calculation@localhost}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: calculation
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-calculation}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "calculation"]
      interval: 5s
      retries: 24

  # Nothing in Redis needs to outlive it.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
      retries: 24

  migrate:
    <<: *app
    restart: "no"
    command: ["calculation", "prepare"]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    command: ["calculation", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-prepare"]
    ports:
      - ${WEB_PORTS:-127.0.0.1:8000}:8000
    ulimits:
      nofile: 65536
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/readyz", timeout=8)
      interval: 15s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *app
    command: ["calculation", "worker"]
    healthcheck:
      test: ["CMD", "calculation", "health"]
      interval: 10m
      timeout: 60s
      start_period: 10m

  beat:
    <<: *app
    command: ["calculation", "beat"]

  proxy:
    image: caddy:2
    profiles: [tls]
    restart: unless-stopped
    environment:
      ALLOWED_HOSTS: ${ALLOWED_HOSTS:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [web]

volumes:
  app:
  caddy:
  postgres:
