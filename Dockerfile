FROM rust:1.95-slim-bookworm AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock build.rs ./
COPY src src
COPY web web
RUN cargo build --profile lto --locked --bin nim-solver

FROM debian:bookworm-slim
COPY --from=build /build/target/lto/nim-solver /usr/local/bin/nim-solver
USER 65532:65532
ENV HOST=0.0.0.0 PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["nim-solver", "health"]
ENTRYPOINT ["nim-solver"]
