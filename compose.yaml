# Wayside with PostgreSQL and Redis. Its variables go in .env beside this file: see docs/hosting.md.
# It needs Docker Compose 2.24 or newer, in which an env_file can be optional.
services:
  wayside:
    build: { context: ., args: { EXTRAS: "${WAYSIDE_EXTRAS:-community}" } }
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    env_file: [{ path: .env, required: false }] # for any other setting
    environment:
      WAYSIDE_PUBLIC_URL: ${WAYSIDE_PUBLIC_URL:-http://localhost:8000}
      DATABASE_URL: postgres://wayside:${POSTGRES_PASSWORD:?put a password of letters and digits in .env}@postgres/wayside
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
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password of letters and digits in .env}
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
