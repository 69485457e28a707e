# The production profile: laid over docker-compose.yml, it gives HTTPS on a domain, and no samples. Put these two lines
# into a file named .env, and every "docker compose" command uses it. See docs/deployment.md.
#   COMPOSE_FILE=docker-compose.yml:docker-compose.production.yml
#   TABELLA_DOMAIN=vote.example.org

x-confined: &confined
  user: '1000:1000'
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

services:
  proxy:
    <<: *confined
    build: { context: ., target: proxy }
    restart: unless-stopped
    environment:
      TABELLA_DOMAIN: ${TABELLA_DOMAIN:?Set TABELLA_DOMAIN to the name at which voters reach this machine}
      TABELLA_UPSTREAM: server:8080
    # Its certificates.
    volumes: ['proxy:/data']
    sysctls: { net.ipv4.ip_unprivileged_port_start: 80 }
    ports: ['80:80', '443:443']
    depends_on:
      server: { condition: service_healthy }

  server:
    environment:
      TABELLA_TRUST_PROXY: uniquelocal
    ports: !reset []

  registrar:
    environment:
      TABELLA_PUBLIC_URL: &public-url https://${TABELLA_DOMAIN}
      TABELLA_MAIL_CATCHER: !reset null

  mail: !reset null

  welcome:
    command: [welcome, --url, 'http://server:8080', --public-url, *public-url]

  # The one container that sees every party's volume. It runs only when it is named, and fills only empty ones.
  restore:
    <<: *confined
    profiles: [restore]
    build: { context: ., target: tabella }
    entrypoint: [node, /app/scripts/tabella.mjs, restore, --data, /restore]
    environment:
      DATABASE_URL: postgres://tabella@database:5432/tabella
      DATABASE_PASSWORD_FILE: /secrets/database/password
    volumes:
      - server:/restore/server
      - registrar:/restore/registrar
      - guardian-1:/restore/guardian-1
      - guardian-2:/restore/guardian-2
      - guardian-3:/restore/guardian-3
      - guardian-4:/restore/guardian-4
      - auditor-1:/restore/auditor-1
      - auditor-2:/restore/auditor-2
      - identities:/restore/identities
      - database-password:/secrets/database:ro
    networks: [database]
    depends_on:
      database: { condition: service_healthy }

volumes:
  proxy:
