"""Fava: a ledger's reports, drawn by Svelte from JSON calls, with filters that hold for every report."""

from pathlib import Path
from urllib.parse import quote

from kit import Need, Site, detail, field, files, filtered, front, listing, paging, search, venv

ABOUT = "accounts (Fava): Svelte single-page app, a journal of amounts, rows that unfold"
PORT = 8220
HOME = "/"
LEDGER = "/workshop-accounts"


def install(tools: Path) -> None:
    venv(tools / "venv", "fava==1.30.16", "beancount==3.2.3")


def start(site: Site) -> str:
    accounts = ["Assets:Bank", *sorted({f"Expenses:{item.category}" for item in site.items})]
    entries = ['option "title" "Workshop Accounts"', 'option "operating_currency" "EUR"']
    entries += [f"2023-12-31 open {account}" for account in accounts]
    entries += [
        f'{item.day} * "{item.author}" "{item.title}"\n  note: "{" ".join(item.paragraphs)}"\n'
        f"  Expenses:{item.category}  {item.price:.2f} EUR\n  Assets:Bank"
        for item in site.items
    ]
    (site.data / "books").mkdir()
    (site.data / "books/main.beancount").write_text("\n\n".join(entries) + "\n", encoding="utf-8")
    options = ["--read-only", "--host", "127.0.0.1", "--port", site.app_port]
    site.spawn(site.tools / "venv/bin/fava", *options, "books/main.beancount")
    site.wait_for(site.app_port)
    return front.OWN_ORIGIN + front.proxy(site)


def needs(site: Site) -> list[Need]:
    item, journal = site.pick(76), f"browser:{LEDGER}/journal/"
    account, row = f"Expenses:{item.category}", f"{journal}?filter={quote(item.noun)}"
    return [
        search(item.noun, site.like(item, "noun"), row),
        detail(item, row),
        listing(site.items, journal),
        paging(site.items, journal),  # one long list
        filtered([account, item.category], site.like(item, "category"), f"{journal}?account={account}", "account"),
        field(item, "price", item.price, row),
        field(item, "date", item.day, row),
        field(item, "payee", item.author, row),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "books", "*.beancount")
