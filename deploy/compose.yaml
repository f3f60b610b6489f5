# One machine. First: (umask 077; ./make-secrets.sh > .env)
name: lectern

x-lectern: &lectern
  image: lectern:0.1.0
  build: {context: .., dockerfile: deploy/Dockerfile, target: cpu}
  restart: unless-stopped
  stop_grace_period: 2m
  volumes: [models:/models]
  depends_on: [nats, minio]
  environment: &stores
    LECTERN_NATS_URL: ${LECTERN_NATS_URL:?run make-secrets.sh}
    LECTERN_S3_URL: http://minio:9000/lectern
    LECTERN_S3_ACCESS_KEY: ${LECTERN_S3_ACCESS_KEY:?}
    LECTERN_S3_SECRET_KEY: ${LECTERN_S3_SECRET_KEY:?}
    LECTERN_SERVICE_TOKEN: ${LECTERN_SERVICE_TOKEN:?}

services:
  proxy:
    image: caddy:2.10
    command: [caddy, reverse-proxy, --from, "${LECTERN_HOST:-localhost}", --to, "gateway:8000"]
    restart: unless-stopped
    ports: ["${LISTEN:-127.0.0.1}:443:443"]
    volumes: [proxy:/data]
  gateway:
    <<: *lectern
    command: [serve, --host, 0.0.0.0]
    depends_on: [nats, minio, postgres]
    environment:
      <<: *stores
      LECTERN_URL: https://${LECTERN_HOST:-localhost}
      LECTERN_DATABASE_URL: ${LECTERN_DATABASE_URL:?}
      LECTERN_REMOTE_ROLES: all
      LECTERN_SERVICE_ADDRESSES: summarize=summarize:9000,topics=topics:9000,delivery=delivery:9000
      FORWARDED_ALLOW_IPS: "*"
  stt: {<<: *lectern, command: [worker, stt]}
  nlp: {<<: *lectern, command: [worker, nlp]}
  topics: {<<: *lectern, command: [worker, topics, --listen, "0.0.0.0:9000"]}
  media: {<<: *lectern, command: [worker, media]}
  slides: {<<: *lectern, command: [worker, slides]}
  summarize: {<<: *lectern, command: [worker, summarize, --listen, "0.0.0.0:9000"]}
  delivery: {<<: *lectern, command: [worker, delivery, --listen, "0.0.0.0:9000"]}
  nats:
    image: nats:2.11.9
    command: [--jetstream, --store_dir, /data, --user, lectern, --pass, "${NATS_PASSWORD:?}"]
    restart: unless-stopped
    volumes: [nats:/data]
  minio:
    image: lectern-minio:2025.01.20
    build: {context: .., dockerfile: deploy/Dockerfile, target: minio}
    command: [server, /data]
    restart: unless-stopped
    environment: {MINIO_ROOT_USER: "${LECTERN_S3_ACCESS_KEY:?}", MINIO_ROOT_PASSWORD: "${LECTERN_S3_SECRET_KEY:?}"}
    volumes: [minio:/data]
  postgres:
    image: postgres:17.6
    restart: unless-stopped
    environment: {POSTGRES_USER: lectern, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}"}
    volumes: [postgres:/var/lib/postgresql/data]

volumes: {models: {}, nats: {}, minio: {}, postgres: {}, proxy: {}}
