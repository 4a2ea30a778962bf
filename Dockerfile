FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/puzzlemill UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra print --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra print --no-editable

FROM python:3.13-slim
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-dejavu-core \
    fonts-wqy-microhei && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/puzzlemill /opt/puzzlemill
RUN useradd --create-home --uid 1000 puzzlemill
USER puzzlemill
WORKDIR /home/puzzlemill
# Kernels compiled for a generic processor run wherever the image does.
ENV PATH=/opt/puzzlemill/bin:$PATH PUZZLEMILL_CACHE=/home/puzzlemill/cache NUMBA_CPU_NAME=generic
RUN ["puzzlemill", "compile"]
ENTRYPOINT ["puzzlemill"]
CMD ["worker"]
