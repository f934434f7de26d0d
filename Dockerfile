FROM python:3.11-bookworm AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
WORKDIR /source
COPY . .
RUN uv venv /opt/spider && uv pip install --python /opt/spider --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/spider /opt/spider
RUN useradd --create-home spider
USER spider
WORKDIR /home/spider
ENV PATH=/opt/spider/bin:$PATH PYTHONUNBUFFERED=1 SPIDER_PRODUCTION=1
EXPOSE 8000
CMD ["gunicorn", "--config", "python:spider_site.web_server", "--bind", "0.0.0.0:8000"]
