"""gunicorn's settings: `gunicorn --config python:spider_site.web_server --bind ADDRESS`."""

from spider_site.settings import LOGGING, TRUSTED_PROXIES

wsgi_app = "spider_site.asgi:application"
worker_class = "uvicorn_worker.UvicornWorker"
# The kernel then shares connections out. Otherwise one process can take them all.
reuse_port = True
# Longer than Caddy's two minutes, so that it never sends a request down a closing connection.
keepalive = 130
forwarded_allow_ips = ",".join(TRUSTED_PROXIES)
graceful_timeout = 10
timeout = 60
control_socket_disable = True
logconfig_dict = LOGGING
