"""The nginx that stands before every site, and PHP behind it."""

import time
from collections.abc import Mapping
from pathlib import Path

from kit.site import Site, apt, run

PHP_PACKAGES = ("php-fpm", "php-cli")
# An nginx rule under which a browser loads nothing for the site's pages from another origin.
OWN_ORIGIN = """add_header Content-Security-Policy "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
    always;"""


def proxy(site: Site) -> str:
    return f"""location / {{
        proxy_pass http://127.0.0.1:{site.app_port};
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Accept-Encoding "";
        client_max_body_size 50m;
    }}"""


def php(site: Site, root: Path, env: Mapping[str, str] = {}) -> str:
    """Start PHP-FPM on the app port and give the nginx rules that serve `root` through it."""
    config = site.data / "php-fpm.conf"
    variables = "".join(f"env[{name}] = {value}\n" for name, value in env.items())
    config.write_text(
        f"[global]\nerror_log = {site.data}/server.log\n"
        f"[site]\nuser = root\nlisten = 127.0.0.1:{site.app_port}\npm = static\npm.max_children = 3\n{variables}"
    )
    site.spawn(max(Path("/usr/sbin").glob("php-fpm*")), "-F", "-R", "-y", config)
    site.wait_for(site.app_port)
    return rf"""root {root};
    index index.php;
    location / {{ try_files $uri $uri/ /index.php?$args; }}
    location ~ \.php(/|$) {{
        fastcgi_split_path_info ^(.+?\.php)(/.*)$;
        include /etc/nginx/fastcgi_params;
        fastcgi_param HTTP_HOST $http_host;
        fastcgi_param HTTP_ACCEPT_ENCODING "";
        fastcgi_param PATH_INFO $fastcgi_path_info;
        fastcgi_param SCRIPT_FILENAME $document_root$fastcgi_script_name;
        fastcgi_pass 127.0.0.1:{site.app_port};
    }}"""


def static(root: Path) -> str:
    return f"root {root}; charset utf-8; location / {{ try_files $uri $uri.html $uri/ =404; }}"


def drop_classes(site: Site) -> None:
    """A redesign for any site that works without scripts: no class or id of its pages holds any more."""
    config = site.data / "nginx.conf"
    renames = """sub_filter_once off; sub_filter ' class="' ' data-a="'; sub_filter ' id="' ' data-b="';
    sub_filter " class='" " data-a='"; sub_filter " id='" " data-b='";"""
    config.write_text(config.read_text().replace("server {", f"server {{ {renames}"))
    run("nginx", "-c", config, "-s", "reload")
    time.sleep(1)


def start(site: Site, rules: str) -> None:
    apt("nginx-light")
    config = site.data / "nginx.conf"
    config.write_text(f"""daemon off; user root; pid {site.data}/nginx.pid; error_log {site.data}/server.log;
events {{}}
http {{
  include /etc/nginx/mime.types;
  log_format brief '$request_method $status $body_bytes_sent $request_uri';
  server {{
    listen 127.0.0.1:{site.port};
    access_log {site.access_log} brief;
    {rules}
  }}
}}
""")
    site.spawn("nginx", "-c", config)
    site.wait_for(site.port)
