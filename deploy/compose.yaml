# docker compose -f deploy/compose.yaml up
services:
  yolonews:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      YOLONEWS_SITE_URL: ${YOLONEWS_SITE_URL:-http://localhost:8000}
      # Behind nginx on the host, the address of Docker's bridge.
      YOLONEWS_TRUSTED_PROXIES: ${YOLONEWS_TRUSTED_PROXIES:-}
    ports:
      - 127.0.0.1:8000:8000
      - 127.0.0.1:8001:8001
    volumes:
      - data:/data

volumes:
  data:
