"""One set of settings for both ways to run. docs/running/configuration.md lists the variables."""

import re
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from .db import timeouts
from .env import env_file, hosts, languages, site_details
from .env import variables as env
from .env.data_folder import keep_private, offer_to_numba, open_data_folder, stored_secret_key
from .env.services import OUTBOX, mail_settings, provider_settings
from .server.static_files import fingerprint

django_stubs_ext.monkeypatch()
env_file.load()

SOURCE_ROOT = Path(__file__).resolve().parent.parent
DATA_DIR = open_data_folder(env.text("CALCULATION_DATA_DIR"), SOURCE_ROOT)
offer_to_numba(DATA_DIR)
DATABASE_URL = env.url("DATABASE_URL")
REDIS_URL = env.url("REDIS_URL")
PRODUCTION = env.flag("CALCULATION_PRODUCTION", False)
DEBUG = env.flag("CALCULATION_DEBUG", False) and not PRODUCTION

# The site's own details

SITE_NAME = site_details.line("CALCULATION_SITE_NAME", 40, "Calculation")
SITE_URL = env.origin("CALCULATION_SITE_URL")
OPERATOR = site_details.line("CALCULATION_OPERATOR", 200)
CONTACT = site_details.contact("CALCULATION_CONTACT")

# Security

if PRODUCTION and (unset := [n for n in ("SECRET_KEY", "ALLOWED_HOSTS") if not env.text(n)]):
    raise ImproperlyConfigured(f"Production needs {' and '.join(unset)} to be set.")

SECRET_KEY = env.text("SECRET_KEY") or stored_secret_key(DATA_DIR)
if PRODUCTION and len(SECRET_KEY) < 32:
    raise ImproperlyConfigured("Production needs a SECRET_KEY of at least 32 characters.")
CHOSEN_HOSTS = env.words("ALLOWED_HOSTS")
ALLOWED_HOSTS = [*(CHOSEN_HOSTS or hosts.LOOPBACK)]
if SITE_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", SITE_URL.partition("://")[2]))
_public_name = hosts.public_name(ALLOWED_HOSTS)

if env.text("CALCULATION_HTTPS").lower() == "auto":
    HTTPS = bool(_public_name)
else:
    HTTPS = env.flag("CALCULATION_HTTPS", PRODUCTION)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
# Browsers keep these for a year, and the host's subdomains may be other people's sites.
_hsts = env.choice("CALCULATION_HSTS", ("host", "subdomains", "preload"), "host")
SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = _hsts != "host", _hsts == "preload"
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# These name settings that follow from HTTPS. config/checks.py names the variable instead.
SILENCED_SYSTEM_CHECKS += ["security.W004", "security.W008", "security.W012", "security.W016"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
TRUSTED_PROXIES = env.networks("CALCULATION_TRUSTED_PROXIES")
SESSION_ENGINE = "game.service.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600
COOKIE_PREFIX = env.name_part("CALCULATION_COOKIE_PREFIX")
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}csrftoken"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}language"
MESSAGE_STORAGE = "config.http.message_storage.MessageStorage"
CSRF_FAILURE_VIEW = "config.http.forms.csrf_failure"
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# Application

INSTALLED_APPS = [
    "config",
    "frontend",
    "frontend.site_texts",
    "accounts",
    "accounts.tokens",
    "accounts.invitations",
    "game",
    "game.learn",
    "game.moderation",
    "game.puzzles",
    "leaderboard",
    "leaderboard.leagues",
    "leaderboard.races",
    "leaderboard.tournaments",
    "leaderboard.ratings",
    "leaderboard.inbox",
    "leaderboard.reminders",
    "leaderboard.usage",
    "solver_tasks",
    "solver_tasks.fair_play",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "ninja",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "config.ops.health.ProbeMiddleware",
    "config.http.middleware.record_request",
    "config.http.proxies.UntrustedProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.http.language.LanguageMiddleware",
    "config.http.errors.GarbledSessionMiddleware",
    "config.http.forms.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts.sessions.RenewalMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "config.http.middleware.AuthenticationMiddleware",
    "frontend.first_visit.FirstVisitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.http.middleware.PolicyMiddleware",
    "config.http.errors.ErrorMiddleware",
    "config.http.private_site.PrivateSiteMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.signup_policy.context",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "frontend.templatetags.assets",
                "frontend.templatetags.components",
                "frontend.templatetags.language",
                "frontend.templatetags.once",
                "frontend.templatetags.presentation",
            ],
        },
    }
]
STATIC_VERSION = "dev" if DEBUG else fingerprint()
STATIC_URL = f"/static/{STATIC_VERSION}/"
TIME_ZONE = "UTC"
LANGUAGE_CODE = languages.ENGLISH
LANGUAGES = languages.available()

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = (
    environ.Env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "calculation.sqlite3"}
)
PAGE_THREADS = 8
# Web processes and workers adopt shorter ones when they start.
DATABASE_TIMEOUTS = timeouts.COMMAND
WEB_TIMEOUTS = timeouts.WEB
SHARED_COMMIT_TIMEOUTS, SHARED_COMMIT_NAME = timeouts.SHARED_COMMIT, "calculation moves"
if _database.get("ENGINE") == "django.db.backends.postgresql":
    from .db.postgresql import TimeoutConnection

    # Apart from the URL, so that none of its characters has to be escaped.
    _database["PASSWORD"] = _database.get("PASSWORD") or env.password("POSTGRES_PASSWORD")
    SOCKET_DATABASE_THREADS = 4
    # Pages cannot take the connections that moves need: the pool has room for both.
    # It is the most: config.db.connections makes it smaller if there are many processes.
    _pool_size = SOCKET_DATABASE_THREADS + PAGE_THREADS + 4
    _pool = {"min_size": 2, "max_size": _pool_size, "connection_class": TimeoutConnection}
    # The pool doubles its pause between attempts until it gives up, and starts afresh on demand.
    _pool |= {"timeout": 5, "reconnect_timeout": 2}
    # What a rush has left idle goes back to PostgreSQL, for other processes.
    _pool |= {"max_idle": 5}
    _options: dict[str, Any] = {"pool": _pool, "connect_timeout": 5}
    _database["CONN_HEALTH_CHECKS"] = True
elif _database.get("ENGINE") == "django.db.backends.sqlite3":
    keep_private(Path(_database["NAME"]))
    SOCKET_DATABASE_THREADS = 1
    _options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
    # Threads share a test database only if it is a file.
    _database["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
DATABASES = {"default": {**_database, "OPTIONS": _options | _database.get("OPTIONS", {})}}

# Redis, or its stand-ins inside one process

REDIS_TIMEOUT = 0.5
CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://.")
    # The list-based RedisChannelLayer drops idle sockets and does not survive a Redis restart.
    _layer = "channels_redis.pubsub.RedisPubSubChannelLayer"
    CHANNEL_LAYERS = {"default": {"BACKEND": _layer, "CONFIG": {"hosts": [REDIS_URL]}}}
    _cache = {"LOCATION": REDIS_URL, "OPTIONS": {"timeout": REDIS_TIMEOUT}}
    CACHES = {"default": {"BACKEND": "config.server.cache.RedisOrLocalCache", **_cache}}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "game.realtime.broadcasts.InProcessLayer"}}
    # Past its default of 300 entries the cache would forget counters at random.
    _cache = {"OPTIONS": {"MAX_ENTRIES": 100_000}}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", **_cache}}
# Each process's own, since a round trip to Redis costs about as much as a small query.
_local = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CACHES |= {
    "recent": _local | {"LOCATION": "recent", "TIMEOUT": 1, "OPTIONS": {"MAX_ENTRIES": 100}},
    "durations": _local | {"LOCATION": "durations", "OPTIONS": {"MAX_ENTRIES": 5000}},
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reauthenticate": "accounts.forms.YourPasswordForm",
    "reset_password": "accounts.forms.ResetRequestForm",
    "reset_password_from_key": "accounts.forms.ResetForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# Limits by address are in game/service/limits.py. Guessing is held back here, per account.
ACCOUNT_RATE_LIMITS = {
    "signup": None,
    "login": None,
    "reset_password": "5/m/key",
    "reset_password_from_key": None,
    "export": "10/h/user",
    "login_failed": "10/5m/key",
    "confirmation_mails": "10/h/user,10/h/key",
}
SIGNUP = env.choice("CALCULATION_SIGNUP", ("open", "invite"), "open")
PRIVATE = env.flag("CALCULATION_PRIVATE", SIGNUP == "invite")

SOCIALACCOUNT_PROVIDERS = provider_settings(PRODUCTION)
SOCIALACCOUNT_ADAPTER = "frontend.views.account.oidc.adapter.SocialAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5

EMAIL_URL = env.url("EMAIL_URL")
# A reset link is a secret, so production never prints one.
vars().update(mail_settings(EMAIL_URL or f"{'dummy' if PRODUCTION else 'console'}mail://"))
SENDS_MAIL = vars()["EMAIL_BACKEND"] == OUTBOX
EMAIL_TIMEOUT = 10
# Mail servers turn down a sender at localhost.
_mail_domain = _public_name if re.fullmatch(r"[\w.-]+\.[a-z]+", _public_name) else "localhost"
DEFAULT_FROM_EMAIL = env.text("DEFAULT_FROM_EMAIL", f"calculation@{_mail_domain}")

# The game

DAILIES_AHEAD = env.count("CALCULATION_DAILIES_AHEAD", 21, least=0)
LEVEL_DEALS_AHEAD = env.count("CALCULATION_LEVEL_DEALS_AHEAD", 20, least=1)
PUZZLES_AHEAD = env.count("CALCULATION_PUZZLES_AHEAD", 200, least=0)
HINT_THREADS = env.count("CALCULATION_HINT_THREADS", 1, least=1)
HINTS_WAITING = 16
ADVISOR_WAIT_SECONDS = 10
# Moves come first, then hints and checks, then the worker; 20 runs only on an idle core.
# SQLite has one lock for all writers, so a starved worker could hold every move up.
ADVISOR_NICENESS, WORKER_NICENESS = (5, 10) if "sqlite" in _database["ENGINE"] else (19, 20)
SWEEP_SECONDS = 5.0

# Operations

METRICS_TOKEN = env.text("CALCULATION_METRICS_TOKEN")
GUEST_GAMES_KEPT_DAYS = 30
_json_logs = env.flag("CALCULATION_JSON_LOGS", PRODUCTION)
_levels = ("debug", "info", "warning", "error")
LOG_LEVEL = env.choice("CALCULATION_LOG_LEVEL", _levels, "info" if PRODUCTION else "warning")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": f"config.ops.logs.{'Json' if _json_logs else 'Text'}Formatter"}},
    "filters": {"calm": {"()": "config.ops.logs.WithoutRepeats"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": LOG_LEVEL.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # Below this level these two print every socket's address and frames, and every kernel.
        "uvicorn": {"level": "WARNING"},
        "numba": {"level": "WARNING"},
        # While Redis or the database is away, these would say so again and again.
        "channels_redis.pubsub": {"filters": ["calm"]},
        "game.service.advisors": {"filters": ["calm"]},
        "game.realtime.database": {"filters": ["calm"]},
        "game.realtime.background": {"filters": ["calm"]},
        "game.realtime.broadcasts": {"filters": ["calm"]},
        "accounts.mail.site_address": {"filters": ["calm"]},
        "accounts.mail.outbox": {"filters": ["calm"]},
        "game.realtime.commits": {"filters": ["calm"]},
        "config.db.connections": {"filters": ["calm"]},
        "config.workers.mail": {"filters": ["calm"]},
        "config.server.sweeper": {"filters": ["calm"]},
        "config.http.proxies": {"filters": ["calm"]},
        "psycopg.pool": {"level": "WARNING", "filters": ["calm"]},
    },
}
