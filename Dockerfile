FROM rust:1.95-trixie AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --release --locked --package boardhall \
    && cp target/release/boardhall /boardhall \
    && mkdir /data

# The C library and little else: no shell and no package manager.
FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /boardhall /usr/local/bin/boardhall
# A new volume takes its owner from this directory.
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV BOARDHALL_LISTEN=0.0.0.0:8080 \
    BOARDHALL_DATABASE_URL=sqlite:///data/boardhall.db
EXPOSE 8080
# It reads BOARDHALL_LISTEN, so move the port with that variable and not with --listen.
HEALTHCHECK --interval=10s --timeout=10s --start-period=1m CMD ["/usr/local/bin/boardhall", "health"]
ENTRYPOINT ["/usr/local/bin/boardhall"]
