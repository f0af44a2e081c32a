"""django-machina: a forum whose topics are listed only within their boards."""

from pathlib import Path

from kit import Need, Site, detail, django, field, filtered, listing, paging, search, tables, venv

ABOUT = "forum (django-machina): boards, topics in nested tables, an advanced search form"
PORT = 8215
HOME = "/"
SETTINGS = """import machina

INSTALLED_APPS += ["mptt", "haystack", "widget_tweaks", "machina"] + [
    f"machina.apps.forum{name}"
    for name in ["", "_conversation", "_conversation.forum_attachments", "_conversation.forum_polls", "_feeds",
                 "_moderation", "_search", "_tracking", "_member", "_permission"]
]
MIDDLEWARE.append("machina.apps.forum_permission.middleware.ForumPermissionMiddleware")
PROCESSORS.append("machina.core.context_processors.metadata")
TEMPLATES[0]["DIRS"], STATICFILES_DIRS = [machina.MACHINA_MAIN_TEMPLATE_DIR], [machina.MACHINA_MAIN_STATIC_DIR]
CACHES = dict.fromkeys(["default", "machina_attachments"], {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"})
MACHINA_FORUM_NAME, MACHINA_FORUM_TOPICS_NUMBER_PER_PAGE = "Workshop Forum", 8
"""
URLS = """urlpatterns = [
    path("accounts/", include("django.contrib.auth.urls")),
    path("", include("machina.urls")),
]
"""
FILL = """import json, sys
from django.contrib.auth.models import AnonymousUser, User
from django.core.management import call_command
from django.db import transaction
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.models import Post, Topic
from machina.apps.forum_permission.shortcuts import assign_perm

with transaction.atomic():
    items = json.load(sys.stdin)
    for name in sorted({item["category"] for item in items}):
        Forum.objects.create(name=name, type=Forum.FORUM_POST)
    for right in ("can_see_forum", "can_read_forum"):
        assign_perm(right, AnonymousUser())
    for item in items:
        forum, when = Forum.objects.get(name=item["category"]), item["day"] + "T12:00Z"
        facts = {"poster": User.objects.get_or_create(username=item["author"])[0], "subject": item["title"]}
        topic = Topic.objects.create(forum=forum, type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED, **facts)
        Post.objects.create(topic=topic, content="\\n\\n".join(item["paragraphs"]), **facts)
        Post.objects.filter(topic=topic).update(created=when, updated=when)
        Topic.objects.filter(pk=topic.pk).update(created=when, updated=when, last_post_on=when)
        Forum.objects.filter(pk=forum.pk).update(last_post_on=when)
call_command("update_index")
"""


def install(tools: Path) -> None:
    venv(tools / "venv", "django-machina==1.3.1", "django==5.2.20", "django-haystack==3.4.0", "whoosh==2.7.4")
    django.migrate(tools, SETTINGS, URLS)


def start(site: Site) -> str:
    return django.start(site, SETTINGS, URLS, FILL)


def needs(site: Site) -> list[Need]:
    item = site.pick(76)
    number = sorted({other.category for other in site.items}).index(item.category) + 1
    name, topics = f"{item.category.lower()}-{number}", site.like(item, "category")
    board = f"/forum/{name}/"
    page = f"{board}topic/{item.slug}-{item.number}/"
    return [
        search(item.noun, site.like(item, "noun"), f"/search/?q={item.noun}"),
        detail(item, page),
        listing(site.items, board),
        filtered([item.category, name, str(number)], topics, board, "forum"),
        paging(topics, f"{board}?page=2"),  # no page lists the topics of all boards
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    topics = "(select id, subject, status, posts_count from forum_conversation_topic)"  # not its count of views
    return tables(site.data / "site.db", "auth_user", "forum_forum", "forum_conversation_post", topics)
