"""Settings, all from the environment. docs/operating.md lists the variables."""

import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

import django_stubs_ext
from django.http.request import split_domain_port
from django.utils.translation import to_language

from spider_site import environment as cast
from spider_site.embedded.data_dir import data_dir, generated_secret_key
from spider_site.environment import env, refuse

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent

# Security

PRODUCTION = env("SPIDER_PRODUCTION", cast.switch, False)
PUBLIC_URL = env("SPIDER_URL", cast.origin, "")
LISTED_HOSTS = env("SPIDER_HOSTS", cast.host_names, [])
SECRET_KEY_IS_GENERATED = not env.str("SECRET_KEY", "")
if PRODUCTION and SECRET_KEY_IS_GENERATED:
    refuse("Set SECRET_KEY: production won't start without it.")
if PRODUCTION and not (LISTED_HOSTS or PUBLIC_URL):
    refuse("Set SPIDER_HOSTS or SPIDER_URL: production won't start without one.")
if PRODUCTION and PUBLIC_URL.startswith("http:"):
    refuse("SPIDER_URL must begin with https:// in production.")

DEBUG = not PRODUCTION and env("SPIDER_DEBUG", cast.switch, False)
SECRET_KEY = env.str("SECRET_KEY", "") or generated_secret_key()
# A key is often changed because it leaked, so no old one is trusted unasked. Guests need none.
SECRET_KEY_FALLBACKS = [key for key in env.list("SECRET_KEY_FALLBACKS", str.strip, []) if key]
_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*(LISTED_HOSTS or _LOOPBACK)]
if PUBLIC_URL:
    # A proxy that doesn't pass the name on asks for a loopback address.
    ALLOWED_HOSTS = [split_domain_port(PUBLIC_URL.partition("//")[2])[0], *LISTED_HOSTS, *_LOOPBACK]
# The address that `spider serve --host` has bound, if other machines can reach it.
LISTENS_ON: str | None = None
# None unless named, not even this machine: a proxy may pass on a visitor's own X-Forwarded-For.
TRUSTED_PROXIES = env("FORWARDED_ALLOW_IPS", cast.networks, [])
CSRF_FAILURE_VIEW = "spider_site.server.errors.csrf_failure"
SECURE_SSL_REDIRECT = PRODUCTION
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PRODUCTION or PUBLIC_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if PRODUCTION else 0
# These ask for HSTS on every subdomain, and for preloading. Other hosts aren't ours to decide for.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Cookies ignore ports, so two sites on one host need different names. See accounts/cookies.py.
_COOKIE_PREFIX = f"spider-{sha256(SECRET_KEY.encode()).hexdigest()[:6]}-"
SESSION_COOKIE_NAME = f"{_COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{_COOKIE_PREFIX}csrftoken"
LANGUAGE_COOKIE_NAME = f"{_COOKIE_PREFIX}language"
MESSAGE_STORAGE = "accounts.cookies.MessageStorage"
# A guest has nothing but the cookie.
SESSION_COOKIE_AGE = 365 * 24 * 3600
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# For each player, or for each address before there is a player.
_DEFAULT_LIMITS = {
    "guests": "120/minute;1000/day",
    "sign-ups": "120/minute;500/day",
    "sign-ins": "240/minute;3000/day",
    "tries at this password": "10/minute;40/hour",  # for each name and address
    "sign-ins under this name": "200/hour",
    "mails": "60/hour",
    "mails to this address": "5/hour;20/day",
    "invitations": "20/minute;100/day",
    "device codes": "10/minute;50/day",
    "tries at a device code": "120/minute;600/day",
    "new names": "5/day",
    "exports": "10/hour",
    "changes of privacy": "20/hour",
    "copied moves": "30000/hour;100000/day",  # into a new game, from another or from a file
    "games": "60/minute;600/hour",
    "random deals": "15/minute;300/hour",  # fewer at once than the pool holds of one grade
    "hints": "1200/minute",
    "searches": "60/minute;900/hour",
    "searches ahead": "30/minute",
    "reviews": "10/minute;100/hour",
    "tries at puzzles": "120/minute",
    "streams": "120/minute",
    "races": "30/minute;300/hour",
    "race requests": "120/minute",
    "reactions": "60/minute",
    "events": "10/hour;30/day",
    "challenges": "20/minute;200/day",
}
RATE_LIMITS = env("SPIDER_RATE_LIMITS", cast.changes_to(_DEFAULT_LIMITS), _DEFAULT_LIMITS)
LIVE_STREAMS_PER_PLAYER = env("SPIDER_STREAMS_PER_PLAYER", cast.at_least(0), 8)
LIVE_STREAMS_PER_PROCESS = env("SPIDER_STREAMS_PER_PROCESS", cast.at_least(0), 10_000)

# Django

# Each way of competing is an app with a `contest.py`. See game/contests/registry.py.
CONTESTS = ["game.races", "game.events", "game.challenges"]
INSTALLED_APPS = [
    "spider_site",
    "accounts",
    "game",
    "game.deals",
    "game.play",
    "game.hints",
    "game.review",
    "game.table",
    "game.contests",
    *CONTESTS,
    "game.puzzles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "leaderboards",
    "leaderboards.dailies",
    "leaderboards.groups",
    "leaderboards.practice",
    "leaderboards.sharing",
    "leaderboards.recaps",
    "leaderboards.notices",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_vite",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "spider_site.server.health.HealthMiddleware",
    "spider_site.server.metrics.MetricsMiddleware",
    "spider_site.server.public_address.PublicAddressMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "accounts.cookies.RenamedCookiesMiddleware",
    "accounts.repeats.RepeatMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts.sessions.AuthenticationMiddleware",
    "spider_site.server.clients.IdentifyClientMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "spider_site.server.content_policy.PagesPolicyMiddleware",
    "accounts.languages.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "spider_site.server.caching.FreshAnswersMiddleware",
    "spider_site.server.invited_only.InvitedOnlyMiddleware",
    "accounts.middleware.VisitMiddleware",
    "spider_site.server.errors.RefusalMiddleware",
]
ROOT_URLCONF = "spider_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
_TRANSLATED = [to_language(path.parts[-3]) for path in LOCALE_PATHS[0].glob("*/*/django.mo")]
# Each catalogue has its language's own name.
LANGUAGES = [(code, code) for code in (LANGUAGE_CODE, *sorted(_TRANSLATED))]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "pythonjsonlogger.json.JsonFormatter" if PRODUCTION else "logging.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {
        "handlers": ["stderr"],
        "level": env("SPIDER_LOG_LEVEL", cast.one_of(*_LOG_LEVELS), "WARNING"),
    },
    "filters": {
        # Django logs every refusal and every "try again", which are the site working.
        "exceptions_only": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: bool(record.exc_info) and record.levelname == "ERROR",
        }
    },
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"filters": ["exceptions_only"]},
        "gunicorn.error": {"handlers": [], "propagate": True, "level": "NOTSET"},
        "uvicorn": {"handlers": [], "propagate": True},
        # The proxy is the place for an access log, and here each move would pay for one.
        "uvicorn.access": {"handlers": [], "propagate": False},
    },
}
METRICS_TOKEN = env.str("SPIDER_METRICS_TOKEN", "")

# Accounts

AUTH_USER_MODEL = "accounts.Player"
SESSION_ENGINE = "accounts.sessions"
PASSWORD_HASHERS = ["accounts.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_REDIRECT_URL = "table:home"
GUEST_IDLE_DAYS = env("SPIDER_GUEST_IDLE_DAYS", cast.at_least(1), 180)
INVITED_ONLY = env("SPIDER_SIGNUPS", cast.one_of("open", "invited"), "open") == "invited"
OPERATOR_NAME = env.str("SPIDER_OPERATOR", "")
OPERATOR_CONTACT = env.str("SPIDER_CONTACT", "")

_MAIL = env("EMAIL_URL", cast.mail, {})
vars().update(_MAIL)
MAIL_ENABLED = bool(_MAIL)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("SPIDER_MAIL_FROM", f"spider@{ALLOWED_HOSTS[0].lstrip('.')}")

# The site calls no other host for a player.
_KNOWN_PUSH_SERVICES = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
]
PUSH_SERVICES = env.list("SPIDER_PUSH_SERVICES", str.strip, _KNOWN_PUSH_SERVICES)

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Spider: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_links.ResetTokenGenerator"
# Or someone else's slip would keep an address from its owner. Only one account can confirm it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
# allauth's own limits refuse everybody while Redis is down, so the adapter applies RATE_LIMITS.
ACCOUNT_RATE_LIMITS = False

OIDC_URL = env("SPIDER_OIDC_URL", cast.issuer, "")
_OIDC_CLIENT = {
    "client_id": env.str("SPIDER_OIDC_CLIENT_ID", ""),
    "secret": env.str("SPIDER_OIDC_SECRET", ""),
}
if len({bool(each) for each in (OIDC_URL, *_OIDC_CLIENT.values())}) > 1:
    refuse("Set all of SPIDER_OIDC_URL, SPIDER_OIDC_CLIENT_ID and SPIDER_OIDC_SECRET, or none.")
SOCIALACCOUNT_ADAPTER = "accounts.views.sso.Adapter"
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {
        "APPS": [{"provider_id": "sso", "settings": {"server_url": OIDC_URL}, **_OIDC_CLIENT}],
        "OAUTH_PKCE_ENABLED": True,
        "SCOPE": ["openid", "profile"],
    }
}

# The front end

STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE_DIR / "bundle"]
DJANGO_VITE = {"default": {"manifest_path": PACKAGE_DIR / "bundle" / "manifest.json"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    # By way of our module, since importing that registers the token scheme.
    "DEFAULT_SCHEMA_CLASS": "spider_site.server.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "spider_site.server.errors.exception_handler",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Spider",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["spider_site.server.openapi.add_errors"],
}

# The database

WEB_THREADS = env("SPIDER_WEB_THREADS", cast.at_least(1), 4)
WEB_BACKLOG = env("SPIDER_WEB_BACKLOG", cast.at_least(1), 200)
WEB_SECONDS = env("SPIDER_WEB_SECONDS", cast.at_least(1), 30)
FAIR_SHARE = env("SPIDER_FAIR_PERCENT", cast.at_least(1), 20) / 100
BACKUPS_KEPT = env("SPIDER_BACKUPS_KEPT", cast.at_least(0), 7)
BACKUP_DIR = env("SPIDER_BACKUP_DIR", cast.folder, None)
PREPARED_SQL = env("SPIDER_PREPARED_SQL", cast.one_of("auto", "on", "off"), "auto")
DATABASES: dict[str, dict[str, Any]] = {
    "default": env("DATABASE_URL", cast.database, None)
    or {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir() / "spider.sqlite3"}
}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that turns to writing fails at once, where this one waits its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
elif BACKUP_DIR:
    refuse("Unset SPIDER_BACKUP_DIR: only a site on SQLite backs itself up. Use pg_dump.")
else:
    # Lets lib/prepared_sql.py prepare its statements. Django's own cursors never do.
    _threshold = None if PREPARED_SQL == "off" else 0
    DATABASES["default"].setdefault("OPTIONS", {})["prepare_threshold"] = _threshold
    DATABASES["default"]["OPTIONS"].setdefault("connect_timeout", 5)
    # Such a cursor outlives its transaction, and a pooler may then have changed the connection.
    DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
# Each web thread and each worker keeps one connection, so the threads are the pool. A short life
# sheds those that a restart broke, where a health check would cost every move a round trip.
DATABASES["default"]["CONN_MAX_AGE"] = 60

# Redis holds nothing that can't be rebuilt, so nobody waits long for it.

REDIS_URL = env("REDIS_URL", cast.redis_url, "")
REDIS_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1}
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django_redis.cache.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"IGNORE_EXCEPTIONS": True, "CONNECTION_POOL_KWARGS": REDIS_TIMEOUTS},
        }
    }

# Tasks

# Without Redis the workers are threads of `spider serve`. A restart loses tasks, as a queue may.
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = REDIS_TIMEOUTS | {"max_retries": 0}
else:
    CELERY_BROKER_TRANSPORT = "spider_site.embedded.transport:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # Celery would reconnect for each task, and SQLite then make and delete its log each time.
    CELERY_DB_REUSE_MAX = sys.maxsize
if REDIS_URL.lower().startswith("rediss:"):
    # redis-py checks the certificate and its name, but Celery would turn that off.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"exchange": name, "routing_key": name}
    for name in ("default", "deals", "hints", "reviews", "notices")
}
CELERY_TASK_ROUTES = {
    "game.deals.*": {"queue": "deals"},
    "game.events.tasks.prove_deals": {"queue": "deals"},
    "game.hints.*": {"queue": "hints"},
    "game.review.*": {"queue": "reviews"},
    "leaderboards.notices.tasks.send_due": {"queue": "notices"},
}
CELERY_BEAT_SCHEDULER = "spider_site.schedule:MonotonicScheduler"
SWEEP_SECONDS = {
    "accounts.tasks.expire_idle": 600,
    "game.contests.tasks.sweep": 5,
    "leaderboards.dailies.tasks.forget_lines": 3600,
    "leaderboards.groups.tasks.close_months": 60,
    "game.deals.tasks.stock_up": 10,
    "game.deals.tasks.delete_unused": 24 * 3600,
    "game.play.tasks.pack_moves": 600,
    "game.events.tasks.prove_deals": 30,
    "leaderboards.tasks.rebuild_stale": 10,
    "game.review.tasks.improve_par": 120,
    "spider_site.tasks.ping_workers": 120,
    "game.review.tasks.review_when_idle": 10,
    "leaderboards.notices.tasks.send_due": 30,
    "leaderboards.notices.tasks.add_open_rounds": 60,
    "leaderboards.notices.tasks.forget_old": 3600,
}
WORKER_SILENT_SECONDS = 300
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in SWEEP_SECONDS.items()
}
# Of one core, for reviews that nobody has asked for.
IDLE_REVIEW_PERCENT = env("SPIDER_IDLE_REVIEW_PERCENT", cast.at_least(0), 5)

# Deals

DEAL_POOL_SIZE = env("SPIDER_POOL_SIZE", cast.at_least(0), 60)
# Never fewer than one, since it is always tomorrow somewhere.
DAILIES_AHEAD = max(env("SPIDER_DAILIES_AHEAD", cast.at_least(0), 7), 1)
