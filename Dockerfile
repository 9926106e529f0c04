# One image for every role: `serve` (the default), `serve --workers 0` and `worker`.
ARG BASE=debian:trixie-slim

FROM ${BASE} AS python
# Debian keeps only the newest build of a package, so a pinned one would soon not install.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 redis-server \
    && rm -rf /var/lib/apt/lists/*


FROM python AS build
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/harmonies
ENV PATH=/opt/harmonies/bin:$PATH
WORKDIR /source

# Dependencies first, so that a change to the source does not fetch them again.
COPY pyproject.toml constraints.txt ./
RUN python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > requirements.txt \
    && pip install --no-cache-dir --constraint constraints.txt --requirement requirements.txt

COPY . .
# py-rattler only fetches a Redis where there is none.
RUN pip install --no-cache-dir --no-deps . \
    && pip uninstall --yes pip py-rattler \
    && find /opt/harmonies -type d -name tests -prune -exec rm -r {} +


FROM python
LABEL org.opencontainers.image.title="Harmonies" \
      org.opencontainers.image.description="An unofficial server for the board game Harmonies" \
      org.opencontainers.image.licenses="MIT"

RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin harmonies \
    && install --directory --owner harmonies --group harmonies /data /cache
COPY --from=build /opt/harmonies /opt/harmonies

# A worker's metrics take the API's port, so that one health check fits both roles.
ENV PATH=/opt/harmonies/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    NUMBA_CACHE_DIR=/cache \
    HARMONIES_DATA_DIR=/data \
    HARMONIES_HOST=0.0.0.0 \
    HARMONIES_PORT=8000 \
    HARMONIES_METRICS_HOST=0.0.0.0 \
    HARMONIES_METRICS_PORT=8000
USER 10001:10001
WORKDIR /data

# Numba reads a cache only where it may also write, and compiles again on another kind of CPU.
# Hence a volume, which starts as a copy of what is compiled here.
RUN harmonies warm-up
VOLUME ["/cache", "/data"]

EXPOSE 8000
# Healthy while games can be read, since proxies take an unhealthy container out of service.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HARMONIES_PORT']), timeout=4); c.request('GET', '/readyz?writes=false'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["harmonies"]
CMD ["serve"]
