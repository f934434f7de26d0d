# By itself the image runs the embedded site. docker-compose.yml gives it other commands.
FROM python:3.11-bookworm AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
WORKDIR /source
COPY . .
RUN uv venv /opt/spider && uv pip install --python /opt/spider --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/spider /opt/spider
RUN useradd --create-home --uid 1000 spider && install --directory --owner spider --mode 700 /data
USER spider
WORKDIR /home/spider
ENV PATH=/opt/spider/bin:$PATH PYTHONUNBUFFERED=1 SPIDER_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["spider", "serve", "--host", "0.0.0.0"]
