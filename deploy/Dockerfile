# From the repository's root: docker build -f deploy/Dockerfile -t spite-and-malice .
FROM python:3.14-slim AS build
COPY pyproject.toml README.md deploy/constraints.txt /src/
COPY engine /src/engine
COPY server /src/server
COPY web/spite_web /src/web/spite_web
RUN mkdir -p /opt/empty && python -m venv --without-pip /opt/spite && python -m pip --python /opt/spite/bin/python install --no-cache-dir -c /src/constraints.txt /src

# It has no stores of its own: give it REDIS_URL and DATABASE_URL.
FROM python:3.14-slim
COPY --from=build /opt/spite /opt/spite
# A new volume that is mounted here takes this folder's owner.
COPY --from=build --chown=65534:65534 --chmod=700 /opt/empty /backups
ENV PATH=/opt/spite/bin:$PATH
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=10s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.getenv(\"PORT\", 8000)}/healthz')"]
CMD ["spite", "serve", "--host", "0.0.0.0"]
