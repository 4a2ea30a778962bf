# Put POSTGRES_PASSWORD and PUZZLEMILL_TOKEN in .env, in single quotes: without them, Compose takes
# a $ for the start of a variable and cuts the secret there. Then:
#   docker compose up --detach --build --scale worker=2
#   docker compose run --rm cli generate maze --count 10000
# The page is then at http://localhost:8000. The database and the broker publish no port.

x-puzzlemill: &puzzlemill
  # `migrate` builds the one image that all of them run, so `up --build` renews it for `cli` too.
  image: ${COMPOSE_PROJECT_NAME:-puzzlemill}-app
  pull_policy: never
  init: true
  # A worker finishes its chunks, and the server its answers. The usual 10 s would cut them off.
  stop_grace_period: 1m
  environment: &settings
    PUZZLEMILL_DB: postgresql://puzzlemill@postgres:5432/puzzlemill
    PUZZLEMILL_BROKER: redis://redis:6379/0
    # Apart from the URL, a password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: puzzlemill
      POSTGRES_DB: puzzlemill
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - bank:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, puzzlemill]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database cannot send again.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

  migrate:
    <<: *puzzlemill
    build: .
    command: [migrate]
    restart: on-failure:5
    depends_on:
      postgres:
        condition: service_healthy

  worker:
    <<: *puzzlemill
    command: [worker, --concurrency, "${WORKER_CONCURRENCY:-2}"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, puzzlemill, workers, --here]
      interval: 30s
      timeout: 20s
      start_period: 30s

  # Inside its container it listens on every address, which takes a token.
  serve:
    <<: *puzzlemill
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    restart: unless-stopped
    environment:
      <<: *settings
      PUZZLEMILL_TOKEN: ${PUZZLEMILL_TOKEN:?Put PUZZLEMILL_TOKEN in .env}
    ports:
      - 127.0.0.1:${PUZZLEMILL_PORT:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      timeout: 20s
      start_period: 30s

  # For commands. It sees ./data as its folder, for word lists, batch files and exports.
  cli:
    <<: *puzzlemill
    profiles: [cli]
    command: [jobs]
    working_dir: /data
    volumes:
      - ./data:/data

volumes:
  bank:
