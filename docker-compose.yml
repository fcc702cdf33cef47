# Copy .env.example to .env and fill it in, then: docker compose up -d --build
# docs/running/deployment.md explains TLS, more processes, upgrades and backups.
name: calculation

# Only here to stop Compose if it is blank. The containers read it from the file itself.
x-required: ${POSTGRES_PASSWORD:?set it in .env, in single quotes if it begins with a dollar sign}

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-app: &app
  <<: *service
  build: .
  init: true
  volumes:
    - app:/data
  env_file:
    - deploy/compose.env
    # Raw, or Compose would expand a $ in a password.
    - &chosen {path: .env, format: raw}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    <<: *service
    image: postgres:15
    # Quotes around the password are no part of it, here as in the other containers.
    command:
      - sh
      - -c
      - |
        case $$POSTGRES_PASSWORD in \'*\' | \"*\")
          POSTGRES_PASSWORD=$${POSTGRES_PASSWORD#?}; POSTGRES_PASSWORD=$${POSTGRES_PASSWORD%?}
        esac
        exec docker-entrypoint.sh postgres
    env_file: [*chosen]
    environment:
      POSTGRES_USER: calculation
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "calculation"]
      interval: 5s
      retries: 24

  # Nothing in Redis needs to outlive it.
  redis:
    <<: *service
    image: redis:7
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
    # Its own low priority counts only inside its container.
    cpu_shares: 64
    healthcheck:
      test: ["CMD", "calculation", "health"]
      interval: 10m
      timeout: 60s
      start_period: 10m

  beat:
    <<: *app
    command: ["calculation", "beat"]

  proxy:
    <<: *service
    image: caddy:2
    profiles: [tls]
    # Caddy takes neither a bare comma between names nor Django's dot before one.
    command:
      - sh
      - -c
      - >-
        SITES=$$(echo " $$ALLOWED_HOSTS" | sed -E 's/[, ]+[.]?/ /g')
        exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    environment:
      ALLOWED_HOSTS: ${ALLOWED_HOSTS:-localhost}
    ports: ["80:80", "443:443"]
    networks: [border, default]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [web]

networks:
  # Without IPv6 of its own, the proxy would see every IPv6 visitor come from Docker's gateway.
  border:
    enable_ipv6: ${PROXY_IPV6:-true}

volumes:
  app:
  caddy:
  postgres:
