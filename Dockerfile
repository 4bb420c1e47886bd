FROM python:3.11-slim
WORKDIR /src
COPY pyproject.toml requirements-dev.txt requirements-speech.txt README.md LICENSE ./
COPY config config
COPY games games
COPY rules rules
COPY static static
COPY templates templates
ARG EXTRAS=community
RUN pip install --no-cache-dir -c requirements-dev.txt -c requirements-speech.txt ".[$EXTRAS]" \
    && useradd --system wayside \
    && install -d -o wayside -m 700 /data
USER wayside
WORKDIR /data
ENV WAYSIDE_DATA_DIR=/data WAYSIDE_IN_CONTAINER=1 HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
CMD ["wayside", "serve", "--host", "0.0.0.0"]
