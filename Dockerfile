# Debian and not Alpine: the library that locks folders has no build for musl.
FROM rust:1-slim-trixie AS rust

FROM node:26-trixie AS build
COPY --from=rust /usr/local/rustup /usr/local/rustup
COPY --from=rust /usr/local/cargo /usr/local/cargo
ENV RUSTUP_HOME=/usr/local/rustup CARGO_HOME=/usr/local/cargo PATH=/usr/local/cargo/bin:$PATH
WORKDIR /app
# The addon has a layer of its own, since it takes longest and changes least.
COPY package.json ./
COPY scripts/build-native.mjs scripts/
COPY native native
RUN node scripts/build-native.mjs --required
COPY . .
RUN npm ci --ignore-scripts --no-audit --no-fund && npm run build -- --required
RUN npm ci --omit=dev --workspaces=false --ignore-scripts --no-audit --no-fund \
  && chmod -R a+rX package.json dist examples scripts native/tabella.node

# All images run as user 1000. A new volume takes its owner from the folder that it is mounted on, so every volume is
# that user's, whichever container mounts it first.
FROM postgres:18-trixie AS database
RUN useradd --uid 1000 tabella && install -d -o 1000 -g 1000 -m 700 /data /secrets/database
COPY --chmod=755 docker/start-postgres.sh /usr/local/bin/
USER 1000:1000
ENTRYPOINT ["/usr/local/bin/start-postgres.sh"]

FROM debian:trixie-slim AS proxy
RUN apt-get update && apt-get install -y --no-install-recommends caddy ca-certificates && rm -r /var/lib/apt/lists \
  && install -d -o 1000 -g 1000 -m 700 /data
COPY --chmod=644 deploy/Caddyfile /etc/caddy/Caddyfile
ENV XDG_DATA_HOME=/data XDG_CONFIG_HOME=/data
USER 1000:1000
ENTRYPOINT ["caddy", "run", "--config", "/etc/caddy/Caddyfile"]

FROM node:26-trixie-slim AS tabella
RUN install -d -o 1000 -g 1000 -m 700 /data /identities /secrets/database /secrets/api \
  /restore /restore/server /restore/registrar /restore/identities /restore/auditor-1 /restore/auditor-2 \
  /restore/guardian-1 /restore/guardian-2 /restore/guardian-3 /restore/guardian-4
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json package.json
COPY --from=build /app/native/tabella.node native/tabella.node
COPY --from=build /app/scripts/tabella.mjs scripts/tabella.mjs
COPY --from=build /app/examples examples
COPY --from=build /app/dist dist
ENV NODE_ENV=production TABELLA_BACKEND=native
USER 1000:1000
ENTRYPOINT ["node", "/app/scripts/tabella.mjs"]
CMD ["--help"]
