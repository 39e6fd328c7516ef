# From the project's root: docker build -f server/deploy/Dockerfile -t treadfall-server .
FROM rust:1.95-bookworm AS build
WORKDIR /treadfall
COPY . .
RUN cargo build --locked --release --package treadfall-server

FROM debian:bookworm-slim
RUN install -d -o 10001 -g 10001 /data
COPY --from=build /treadfall/target/release/treadfall-server /usr/local/bin/
USER 10001:10001
# The server's key, its bans and its server.toml.
ENV TREADFALL_HOME=/data
VOLUME /data
EXPOSE 27876/udp
ENTRYPOINT ["treadfall-server"]
