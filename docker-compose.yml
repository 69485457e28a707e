# Every party on one machine, in one-machine mode, with the sample elections. See docs/deployment.md.
#   docker compose up                   starts them, and prints the links
#   docker compose run --rm simulate    runs a whole election with simulated voters against them
name: tabella

x-confined: &confined
  user: '1000:1000'
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-tabella: &tabella
  <<: *confined
  build: { context: ., target: tabella }
  networks: [parties]
  tmpfs: [/tmp]

x-party: &party
  <<: *tabella
  restart: unless-stopped
  healthcheck:
    test:
      - CMD
      - node
      - --eval
      - "fetch('http://127.0.0.1:8080/health').then((answer) => process.exit(answer.ok ? 0 : 1))"
    interval: 5s
    timeout: 10s
    retries: 6
    start_period: 2m

x-party-settings: &party-settings
  TABELLA_DATA: /data
  TABELLA_HOST: 0.0.0.0
  TABELLA_PORT: '8080'
  TABELLA_ONE_MACHINE: /identities

x-guardian: &guardian
  <<: *party
  environment:
    <<: *party-settings
    TABELLA_SERVER: http://server:8080

x-official: &official
  <<: *tabella
  environment:
    TABELLA_API_TOKEN_FILE: /secrets/api/token
  volumes: ['api-token:/secrets/api:ro']
  depends_on:
    server: { condition: service_healthy }

services:
  database:
    <<: *confined
    build: { context: ., target: database }
    command: [-h, 0.0.0.0]
    restart: unless-stopped
    environment:
      PGDATA: /data/cluster
      PGPORT: '5432'
      DATABASE_PASSWORD_FILE: /secrets/database/password
    volumes: ['database:/data', 'database-password:/secrets/database']
    # The base image declares this folder a volume. It stays empty, and this way no nameless volume is made for it.
    tmpfs: [/var/lib/postgresql]
    shm_size: 256m
    stop_signal: SIGINT
    networks: [database]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tabella]
      interval: 5s
      timeout: 10s
      retries: 6
      start_period: 2m

  server:
    <<: *party
    command: [server]
    environment:
      <<: *party-settings
      # For the commands that it names. What "exec" prints goes into no log.
      TABELLA_RUN_AS: docker compose exec server
      TABELLA_REGISTRAR: http://registrar:8080
      TABELLA_GUARDIANS: http://guardian-1:8080,http://guardian-2:8080,http://guardian-3:8080,http://guardian-4:8080
      TABELLA_AUDITORS: http://auditor-1:8080,http://auditor-2:8080
      TABELLA_API_TOKEN_FILE: /secrets/api/token
      DATABASE_URL: postgres://tabella@database:5432/tabella
      DATABASE_PASSWORD_FILE: /secrets/database/password
    volumes:
      - server:/data
      - identities:/identities
      - api-token:/secrets/api
      - database-password:/secrets/database:ro
    networks: [default, parties, database]
    ports: ['127.0.0.1:${TABELLA_PORT:-8080}:8080']
    depends_on:
      database: { condition: service_healthy }
      registrar: { condition: service_healthy }
      guardian-1: { condition: service_healthy }
      guardian-2: { condition: service_healthy }
      guardian-3: { condition: service_healthy }
      guardian-4: { condition: service_healthy }
      auditor-1: { condition: service_healthy }
      auditor-2: { condition: service_healthy }

  registrar:
    <<: *party
    command: [registrar]
    environment:
      <<: *party-settings
      TABELLA_SERVER: http://server:8080
      TABELLA_PUBLIC_URL: &public-url ${TABELLA_PUBLIC_URL:-http://localhost:${TABELLA_PORT:-8080}}
      TABELLA_MAIL_CATCHER: smtp://mail:1025
    volumes: ['registrar:/data', 'identities:/identities']
    # It must reach the mail server that is set in the dashboard, and the DNS.
    networks: [parties, outgoing]

  # Until a mail server is set, it shows at http://localhost:8025 what voters would get. It passes nothing on.
  mail:
    <<: *confined
    image: axllent/mailpit:v1.27.11
    restart: unless-stopped
    environment:
      MP_SMTP_BIND_ADDR: 0.0.0.0:1025
      MP_MAX_MESSAGES: '5000'
    tmpfs: [/tmp]
    networks: [outgoing]
    ports: ['127.0.0.1:${TABELLA_MAIL_PORT:-8025}:8025']

  guardian-1:
    <<: *guardian
    command: [guardian, --name, guardian-1]
    volumes: ['guardian-1:/data', 'identities:/identities']

  guardian-2:
    <<: *guardian
    command: [guardian, --name, guardian-2]
    volumes: ['guardian-2:/data', 'identities:/identities']

  guardian-3:
    <<: *guardian
    command: [guardian, --name, guardian-3]
    volumes: ['guardian-3:/data', 'identities:/identities']

  guardian-4:
    <<: *guardian
    command: [guardian, --name, guardian-4]
    volumes: ['guardian-4:/data', 'identities:/identities']

  # Only the post-quantum suite uses the auditors.
  auditor-1:
    <<: *guardian
    command: [auditor, --name, auditor-1]
    volumes: ['auditor-1:/data', 'identities:/identities']

  auditor-2:
    <<: *guardian
    command: [auditor, --name, auditor-2]
    volumes: ['auditor-2:/data', 'identities:/identities']

  # Makes the sample elections if they are missing, prints the links, and ends.
  welcome:
    <<: *official
    command: [welcome, --sample, --url, 'http://server:8080', --public-url, *public-url]

  simulate:
    <<: *official
    profiles: [simulate]
    command: [simulate, --url, 'http://server:8080', --voters, '${TABELLA_VOTERS:-50}']

networks:
  parties: { internal: true }
  database: { internal: true }
  outgoing:

volumes:
  database:
  server:
  registrar:
  guardian-1:
  guardian-2:
  guardian-3:
  guardian-4:
  auditor-1:
  auditor-2:
  # Public keys only.
  identities:
  # Both secrets are made at the first start.
  database-password:
  api-token:
