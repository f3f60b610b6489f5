# From the repository's root: docker build -f deploy/Dockerfile --target cpu -t lectern:0.1.0 .

FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/lectern
# torch only converts models, so its processor build serves on a GPU too.
RUN /opt/lectern/bin/pip install --no-cache-dir --index-url https://download.pytorch.org/whl/cpu torch==2.13.0
COPY . /source
RUN /opt/lectern/bin/pip install --no-cache-dir /source

FROM build AS build-gpu
RUN /opt/lectern/bin/pip install --no-cache-dir nvidia-cublas-cu12 'nvidia-cudnn-cu12==9.*'

FROM python:3.11-slim-bookworm AS runtime
RUN useradd --uid 10001 lectern && install -d -o lectern /models
ENV PATH=/opt/lectern/bin:$PATH HOME=/tmp LECTERN_DATA=/tmp/lectern LECTERN_MODELS=/models LECTERN_LOG_FORMAT=json
USER 10001
ENTRYPOINT ["lectern"]

FROM runtime AS gpu
COPY --from=build-gpu /opt/lectern /opt/lectern
ENV LD_LIBRARY_PATH=/opt/lectern/lib/python3.11/site-packages/nvidia/cublas/lib:/opt/lectern/lib/python3.11/site-packages/nvidia/cudnn/lib

# MinIO no longer publishes images, so the bundled one is the build that the tests use.
FROM mambaorg/micromamba:2 AS minio
RUN micromamba install --yes --name base --channel conda-forge minio-server=2025.01.20.14.49.07
USER root
RUN install -d -o 10001 /data
USER 10001
ENV HOME=/tmp MINIO_UPDATE=off MINIO_BROWSER=off
ENTRYPOINT ["/opt/conda/bin/minio"]

FROM runtime AS cpu
COPY --from=build /opt/lectern /opt/lectern
