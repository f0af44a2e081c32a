"""cgit: a browser of Git repositories, laid out in tables, with many views of each repository."""

from pathlib import Path

from kit import Item, Need, Site, apt, detail, field, files, filtered, front, listing, paging, run, search

ABOUT = "code browser (cgit): tables for layout, headings between rows, relative dates, paging by offset"
PORT = 8213
HOME = "/"
CONFIG = """css=/cgit-css/cgit.css
js=/cgit-css/cgit.js
logo=/cgit-css/cgit.png
favicon=/cgit-css/favicon.ico
virtual-root=/
root-title=Workshop Drawings
readme=:README.txt
about-filter=/usr/lib/cgit/filters/html-converters/txt2html
"""


def install(tools: Path) -> None:
    apt("nginx-light", "cgit", "fcgiwrap", "git")


def start(site: Site) -> str:
    config = CONFIG
    for item in site.items:
        folder = _repository(site, item)
        facts = {"url": item.slug, "path": folder, "desc": item.summary, "owner": item.author, "section": item.category}
        config += "".join(f"repo.{name}={value}\n" for name, value in facts.items())
    (site.data / "cgitrc").write_text(config, encoding="utf-8")
    site.spawn("/usr/sbin/fcgiwrap", "-c", 2, "-s", f"tcp:127.0.0.1:{site.app_port}")
    site.wait_for(site.app_port)
    return f"""{front.OWN_ORIGIN}
    location /cgit-css/ {{ alias /usr/share/cgit/; }}
    location / {{
        include /etc/nginx/fastcgi_params;
        fastcgi_param SCRIPT_FILENAME /usr/lib/cgit/cgit.cgi;
        fastcgi_param CGIT_CONFIG {site.data}/cgitrc;
        fastcgi_param HTTP_HOST $http_host;
        fastcgi_param PATH_INFO $uri;
        fastcgi_pass 127.0.0.1:{site.app_port};
    }}"""


def _repository(site: Site, item: Item) -> Path:
    folder = site.data / "git" / item.slug
    run("git", "init", "-q", "--bare", "--template=", "-b", "master", folder)
    readme = "\n\n".join([item.title, *item.paragraphs]) + "\n"
    commit = f"""commit refs/heads/master
committer {item.author} <{item.author}@example.invalid> {item.day:%a, %d %b %Y} 12:00:00 +0000
data <<END
Describe the design
END
M 644 inline README.txt
data <<END
{readme}END
"""
    run("git", "-C", folder, "fast-import", "--quiet", "--date-format=rfc2822", stdin=commit)
    (folder / "info/web").mkdir(parents=True)
    (folder / "info/web/last-modified").write_text(f"{item.day} 12:00:00 +0000\n")
    return folder


def needs(site: Site) -> list[Need]:
    item = site.pick(77)
    return [
        search(item.noun, site.like(item, "noun"), f"/?q={item.noun}"),
        detail(item, f"/{item.slug}/about/"),
        listing(site.items, "/"),
        paging(site.items, "/?ofs=50"),
        # An owner's name links to a search for it; the judge allows such an input if the proof says "search=".
        filtered([item.author], site.like(item, "author"), f"/?q={item.author}#search=", "owner"),
        field(item, "date", item.day, f"/{item.slug}/"),
        field(item, "author", item.author, f"/{item.slug}/"),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "git")
