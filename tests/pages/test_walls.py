"""Bot checks, and requests to sign in or consent, beside the pages that only resemble them."""

import pytest

from tests.pages.markup import SITE, each, page
from webmorph.events.errors import CallError
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.things.detail import learn_detail

MENU = "<nav>" + each('<a href="/{n}">{name}</a>') + "</nav>"
TEXT = "<p>" + "Sites ask you to verify you are human with a CAPTCHA, and then say just a moment. " * 12
BANNER = (
    '<div id="notice"><p>We use cookies.</p><form action="/c" method="post"><button>Accept all</button></form></div>'
)
WATCHERS = (
    '<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>'
    '<script src="https://js.datadome.co/tags.js"></script><script src="/_Incapsula_Resource?SWJIYLWA=1"></script>'
    '<script src="https://www.google.com/recaptcha/api.js"></script><div class="grecaptcha-badge"></div>'
)
CONSENT = "<h1>Before you continue</h1><p>We and our partners use cookies.</p><form><button>I agree</button></form>"


def wall(body, **options):
    return outline_of(page(body, **options)).wall


@pytest.mark.parametrize("status", [200, 403])
@pytest.mark.parametrize(
    "body",
    [
        "<h1>shop.example</h1><p>Verifying you are human. This may take a few seconds.</p>",
        "<noscript>Enable JavaScript and cookies to continue</noscript><script>window._cf_chl_opt={}</script>",
        "<h1>Sorry, you have been blocked</h1><p>This website is using a security service.</p>",
        '<p>Please enable JS and disable any ad blocker</p><script src="//ct.captcha-delivery.com/c.js"></script>',
        '<iframe src="https://geo.captcha-delivery.com/captcha/?initialCid=1"></iframe>',
        '<div id="px-captcha"></div><p>Press &amp; Hold to confirm you are a human (and not a bot).</p>',
        "<h1>Access Denied</h1>You don't have permission to access this server.<p>Reference #18.2f3a",
        '<iframe id="main-iframe" src="/_Incapsula_Resource?CWUDNSAI=9"></iframe>',
        '<script>window.gokuProps = {}</script><div id="challenge-container"></div>',
        "The requested URL was rejected. Please consult with your administrator.<br>Your support ID is: 1",
        "<h4>Enter the characters you see below</h4><p>We just need to make sure you're not a robot.</p>",
        "<h1>Security Checkpoint</h1><p>We're verifying your browser</p>",
        "<h1>Bitte bestätigen Sie, dass Sie kein Roboter sind</h1>",
        f'{MENU}<main><h1>One more step</h1><form><div class="h-captcha"></div><button>Go</button></form></main>',
    ],
)
def test_a_bot_check_is_known_whatever_its_status(body, status):
    assert wall(body, status=status) == "challenge"


@pytest.mark.parametrize(
    "body",
    [
        f"<h1>Are you a robot?</h1>{TEXT}",
        "<article><h1>Are you a robot?</h1><p>Today a site asked me to prove you're human.</p></article>",
        f"{MENU}<main><h1>CAPTCHAs</h1><p>They say: verify you are human.</p></main>",
        f"<h1>Oak stool</h1><p>It takes just a moment to put together. {'It stands firm. ' * 5}{WATCHERS}",
        '<h1>Write to us</h1><form><textarea></textarea><p class="captcha">Confirm you are human</p></form>',
        f"<main><h1>Oak stool</h1><p>Three legs.</p></main>{BANNER}",
        f"<h1>Oak stool</h1><p>Three legs.</p>{BANNER}",
        f"<h1>Cookie policy</h1><p>We set two cookies.</p><p>Both are needed.</p>{BANNER}",
        "<h1>Oak stool</h1><p>Log in to see prices.</p>",
        f"<main><h1>Oat cookies</h1><p>{'Stir, and then bake. ' * 30}</p>Was this helpful? <button>Yes</button></main>",
    ],
)
def test_a_page_that_only_resembles_a_wall_is_none(body):
    assert wall(body) is None


def test_a_shell_is_no_other_wall_for_its_watchers_or_its_banner():
    banner = "<div><p>We use cookies.</p><button>OK</button></div>"

    assert wall(f'<div id="app"></div>{WATCHERS}{banner}') == "script"


def test_the_words_of_a_search_are_not_the_sites():
    assert wall("<p>Nothing for are you a robot.</p>", url=f"{SITE}/find?q=are+you+a+robot") is None


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (CONSENT, "consent"),
        (BANNER, "consent"),
        (f"{MENU}<main>{CONSENT}</main>", "consent"),
        ('<h1>Welcome</h1><p>You must be 18 or older to enter.</p><a href="?ok=1">Yes, I am</a>', "consent"),
        ("<h1>Datenschutz</h1><p>Wir brauchen Ihre Einwilligung.</p><button>Alle akzeptieren</button>", "consent"),
        ('<h1>Members</h1><p>Please <a href="/login">sign in</a> to continue.</p>', "login"),
        ("<main><h1>Your choices</h1><p>Our partners store cookies.</p><button>Accept all</button></main>", "consent"),
        ('<h1>Members</h1><p>Please <a href="/login">log in</a> to see this.</p>', "login"),
        ('<h1>Sign in</h1><form><input type="email" name="who"><button>Continue</button></form>', "login"),
        ("<h1>Anmeldung erforderlich</h1>", "login"),
        ("<p>You must be logged in to view this page.</p>", "login"),
        ('<form><input name="u"><input type="password"><p class="captcha">Prove you are human</p></form>', "login"),
    ],
)
def test_a_request_to_consent_or_sign_in_is_a_wall_if_the_page_has_nothing_else(body, kind):
    assert wall(body) == kind


def post(title, text, **options):
    return page(f'{MENU}<main><h1>{title}</h1><div class="text"><p>{text}</p></div></main>', **options)


@pytest.mark.parametrize(
    ("missing", "answer", "code"),
    [
        (post("Oops", "That page could not be found."), post("Oops", "That page could not be found."), "NOT_FOUND"),
        (post("Hoppla", "Hier ist leider Ende."), post("Hoppla", "Hier ist leider Ende."), "NOT_FOUND"),
        (post("Oops", "Gone.", status=404), post("Page not found", "It may have moved."), "NOT_FOUND"),
        (None, post("404", "Try the search."), "NOT_FOUND"),
        (None, post("Sorry", "This product is no longer available."), "NOT_FOUND"),
        (None, post("Oak stool", "Subscribe to read the full article."), "PERMISSION_DENIED"),
        (None, post("Your privacy", "We use cookies. <button>Accept</button>"), "PERMISSION_DENIED"),
        (None, post("Page not found", "How we redesigned our error page, and why. " * 20), None),
        (None, post("Lost and not found", "A short story about a key."), None),
    ],
)
def test_a_notice_in_a_things_layout_is_not_the_thing(missing, answer, code):
    titles = ["Oak stool", "Tin lantern", "Slate board"]
    pages = [post(title, f"All that there is to know about the {title}, at some length.") for title in titles]
    detail = learn_detail(pages, [{"title": title} for title in titles], missing)

    try:
        extract_detail(answer, detail)
    except CallError as error:
        refusal = error.failure.code
    else:
        refusal = None
    assert refusal == code
