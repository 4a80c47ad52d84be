# From the repository's root: docker build -f deploy/Dockerfile -t arena .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE requirements.txt requirements-dev.txt ./
COPY arena arena
# The versions that the tests run with.
RUN python -m venv /opt/arena && /opt/arena/bin/pip install --no-cache-dir -c requirements-dev.txt ".[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/arena /opt/arena
# The home folder must be writable: the models are cached there.
RUN useradd --system --uid 999 --home-dir /data arena && install -d -o arena -m 700 /data
USER arena
ENV PATH=/opt/arena/bin:$PATH ARENA_DB=/data/arena.db
VOLUME /data
WORKDIR /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["arena", "serve", "--host", "0.0.0.0"]
