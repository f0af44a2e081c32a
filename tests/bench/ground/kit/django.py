"""A small Django project around an application that has none of its own."""

import json
import secrets
import shutil
from dataclasses import asdict
from pathlib import Path

from kit import front
from kit.site import Site, run

SETTINGS = """import os

SECRET_KEY = os.environ["SITE_KEY"]
ALLOWED_HOSTS = ["127.0.0.1"]
SITE_ID, ROOT_URLCONF, STATIC_URL, STATIC_ROOT, TIME_ZONE = 1, "urls", "/static/", "static", "UTC"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "site.db"}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}}
INSTALLED_APPS = [
    f"django.contrib.{name}" for name in "admin auth contenttypes humanize messages sessions sites staticfiles".split()
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.template.context_processors.i18n",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": PROCESSORS},
}]
LOGGING = {"version": 1, "handlers": {"log": {"class": "logging.StreamHandler"}}, "root": {"handlers": ["log"]}}
"""


def migrate(tools: Path, settings: str, urls: str) -> None:
    """Migrating is slow, so it is done once, and every start copies the database."""
    empty = tools / "empty"
    empty.mkdir(exist_ok=True)
    run(tools / "venv/bin/django-admin", "migrate", cwd=empty, env=_project(empty, settings, urls))


def start(site: Site, settings: str, urls: str, fill: str) -> str:
    """Run the script `fill` with the items as JSON on its input, start the server, and give the nginx rules."""
    programs, env = site.tools / "venv/bin", _project(site.data, settings, urls)
    shutil.copy(site.tools / "empty/site.db", site.data)
    items = json.dumps([asdict(item) for item in site.items], default=str)
    run(programs / "python", "-c", f"import django\ndjango.setup()\n{fill}", cwd=site.data, env=env, stdin=items)
    options = ["--noreload", "--insecure", "--skip-checks"]
    site.spawn(programs / "django-admin", "runserver", *options, site.app_port, env=env)
    site.wait_for(site.app_port)
    return front.OWN_ORIGIN + front.proxy(site)


def _project(folder: Path, settings: str, urls: str) -> dict[str, str]:
    (folder / "settings.py").write_text(SETTINGS + settings)
    (folder / "urls.py").write_text(f"from django.urls import include, path\n{urls}")
    return {"PYTHONPATH": str(folder), "DJANGO_SETTINGS_MODULE": "settings", "SITE_KEY": secrets.token_hex()}
