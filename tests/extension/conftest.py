import pytest

from tests.support.extension import browsing


@pytest.fixture(scope="package")
def chromium(request):
    with browsing(getattr(request, "param", None) or "native") as started:
        yield started


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.reset()


@pytest.fixture
def visit(browser, serve):
    """Starts a site, opens it and clicks the extension's button."""

    def visit(app):
        site = serve(app)
        return site, browser.open(site.url).click_extension()

    return visit
