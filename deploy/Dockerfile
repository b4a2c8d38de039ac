# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.12-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system yolonews \
    && install -d -o yolonews -m 700 /data

COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

USER yolonews
WORKDIR /data
ENV YOLONEWS_DATA_DIR=/data
VOLUME /data
EXPOSE 8000 8001
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["yolonews"]
CMD ["serve", "--host", "0.0.0.0"]
