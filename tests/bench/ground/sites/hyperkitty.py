"""HyperKitty: Mailman's archives, where a list's overview is filled in by script and a thread's address is a hash."""

import base64
import hashlib
from pathlib import Path

from kit import Need, Site, detail, django, field, filtered, listing, paging, search, tables, venv

ABOUT = "mail archive (HyperKitty): lists, months, threads named by hashes, fragments of HTML fetched by script"
PORT = 8219
HOME = "/"
SETTINGS = """INSTALLED_APPS[:0] = ["hyperkitty", "django_mailman3"]
INSTALLED_APPS += "rest_framework django_gravatar compressor haystack django_extensions django_q".split()
INSTALLED_APPS += ["allauth", "allauth.account", "allauth.socialaccount"]
MIDDLEWARE.append("allauth.account.middleware.AccountMiddleware")
PROCESSORS += ["django_mailman3.context_processors.common", "hyperkitty.context_processors.common"]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_URL = "account_login", "hk_root", "account_logout"
# There is no Mailman, and this address opens no connection.
MAILMAN_REST_API_URL, MAILMAN_REST_API_USER, MAILMAN_REST_API_PASS = "none://mailman", "none", "none"
MAILMAN_ARCHIVER_KEY, MAILMAN_ARCHIVER_FROM = SECRET_KEY, []
HYPERKITTY_ENABLE_GRAVATAR = COMPRESS_ENABLED = False
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.AppDirectoriesFinder", "compressor.finders.CompressorFinder"]
Q_CLUSTER = {"orm": "default", "timeout": 30, "retry": 60}
"""
URLS = """urlpatterns = [
    path("", include("hyperkitty.urls")),
    path("", include("django_mailman3.urls")),
    path("accounts/", include("allauth.urls")),
]
"""
FILL = """import json, sys
from datetime import datetime
from email.message import EmailMessage
from django.conf import settings
from django.contrib.sites.models import Site
from django.core.management import call_command
from django.db import transaction
from hyperkitty.lib.analysis import compute_thread_order_and_depth
from hyperkitty.lib.incoming import add_to_list
from hyperkitty.models import Thread

settings.HYPERKITTY_BATCH_MODE = True
with transaction.atomic():
    Site.objects.update(name="Workshop Lists", domain="lists.example.invalid")
    for item in json.load(sys.stdin):
        mail = EmailMessage()
        mail["From"] = "{author} <{author}@example.invalid>".format(**item)
        mail["Subject"], mail["Message-ID"] = item["title"], f"<{item['number']}@example.invalid>"
        mail["Date"] = datetime.fromisoformat(item["day"] + "T12:00Z")
        mail.set_content("\\n\\n".join(item["paragraphs"]))
        add_to_list(item["category"].lower() + "@example.invalid", mail)
    for thread in Thread.objects.all():
        compute_thread_order_and_depth(thread)
call_command("update_index")
"""


def install(tools: Path) -> None:
    venv(
        tools / "venv", "hyperkitty==1.3.12", "django==5.0.14", "django-mailman3==1.3.15", "django-allauth==65.23.2",
        "django-haystack==3.4.0", "whoosh==2.7.4",
    )  # fmt: skip
    django.migrate(tools, SETTINGS, URLS)


def start(site: Site) -> str:
    return django.start(site, SETTINGS, URLS, FILL)


def needs(site: Site) -> list[Need]:
    item = site.pick(76)
    address, threads = f"{item.category.lower()}@example.invalid", site.like(item, "category")
    digest = base64.b32encode(hashlib.sha1(f"{item.number}@example.invalid".encode()).digest()).decode()
    page, latest = f"/list/{address}/thread/{digest}/", f"/list/{address}/latest"
    return [
        search(item.noun, site.like(item, "noun"), f"/search?q={item.noun}"),
        detail(item, page),
        listing(site.items, latest),
        filtered([address, item.category], threads, latest, "list"),
        paging(threads, f"{latest}?page=2"),  # no page shows the threads of all lists
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    names = [f"hyperkitty_{name}" for name in ("email", "thread", "vote", "tagging", "favorite")]
    return tables(site.data / "site.db", "auth_user", *names)
