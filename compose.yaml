# Wayside with PostgreSQL and Redis. Put a TLS proxy in front of port 8000: see docs/hosting.md.
services:
  wayside:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    environment:
      WAYSIDE_PUBLIC_URL: ${WAYSIDE_PUBLIC_URL:-http://localhost:8000}
      DATABASE_URL: postgres://wayside:${POSTGRES_PASSWORD:?choose a password of letters and digits}@postgres/wayside
      REDIS_URL: redis://redis:6379/0
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: wayside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password of letters and digits}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "wayside"]
      interval: 3s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # it holds nothing that has to last
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 3s
volumes:
  data:
  postgres:
