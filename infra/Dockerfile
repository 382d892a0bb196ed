# Build from the project's root: docker build -f infra/Dockerfile -t nutgraf .
FROM python:3.12-slim

RUN pip install --no-cache-dir uv
WORKDIR /app
COPY pyproject.toml uv.lock README.md LICENSE NOTICE ./
RUN uv sync --frozen --no-dev --no-cache --no-install-project
COPY nutgraf nutgraf
RUN uv sync --frozen --no-dev --no-cache --no-editable

RUN useradd --create-home nutgraf
USER nutgraf
WORKDIR /home/nutgraf
COPY infra/nutgraf.toml infra/prefect.yaml ./
ENV PATH=/app/.venv/bin:$PATH \
    NUTGRAF_CONFIG=/home/nutgraf/nutgraf.toml \
    MALLOC_TRIM_THRESHOLD_=268435456 \
    MALLOC_MMAP_THRESHOLD_=33554432 \
    DO_NOT_TRACK=1 \
    PREFECT_SERVER_ANALYTICS_ENABLED=false \
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY=false
CMD ["nutgraf", "--help"]
