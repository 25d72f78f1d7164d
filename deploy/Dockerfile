# From the repository's root:  docker build -f deploy/Dockerfile -t untold-table .

FROM python:3.13-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/untold && /opt/untold/bin/pip install --no-cache-dir /source

FROM python:3.13-slim-bookworm
COPY --from=build /opt/untold /opt/untold
RUN useradd --system untold && install -d -o untold /data
USER untold
ENV PATH=/opt/untold/bin:$PATH UNTOLD_HOST=0.0.0.0 UNTOLD_DATA=/data
VOLUME /data
EXPOSE 8420
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/healthz')"]
ENTRYPOINT ["untold-table"]
CMD ["serve"]
