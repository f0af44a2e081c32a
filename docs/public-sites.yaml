# An example suite for `webmorph bench`. NOT RUN BY US: WebMorph has never requested these sites.
# Each tier is a guess from what the site is known for, and may be wrong. Read a site's terms before you run it.
sites:
  - {name: books, tier: sandbox, url: "https://books.toscrape.com/"}
  - {name: quotes, tier: sandbox, url: "https://quotes.toscrape.com/"}
  - {name: quotes-by-script, tier: sandbox, url: "https://quotes.toscrape.com/js/"}

  - {name: python-docs, tier: open, url: "https://docs.python.org/3/", max_pages: 30, delay: 1}
  - {name: debian-packages, tier: open, url: "https://packages.debian.org/", max_pages: 30, delay: 1}

  - {name: wikipedia, tier: guarded, url: "https://en.wikipedia.org/", max_pages: 20, delay: 2}
  - {name: hacker-news, tier: guarded, url: "https://news.ycombinator.com/", max_pages: 10, delay: 30}

  - {name: linkedin, tier: walled, url: "https://www.linkedin.com/", max_pages: 1}
  - {name: reddit, tier: walled, url: "https://www.reddit.com/", max_pages: 1}
