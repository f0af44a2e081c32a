"""Who may use the studio, and what it says to a wrong request."""

import socket

import pytest
from playwright.sync_api import expect

from tests.studio.driving import LOOPBACK, press, visit
from webmorph.runtime.log.store import site_id


def test_the_api_answers_only_this_launchs_token_on_its_own_host_and_origin(studio):
    bearer = {"Authorization": f"Bearer {studio.token}"}

    def status(headers):
        return studio.http.get("/api/sites", headers=headers).status_code

    assert status(bearer | {"Origin": studio.origin}) == 200
    assert status({}) == status({"Authorization": "Bearer wrong"}) == 401
    assert status(bearer | {"Origin": "http://127.0.0.1:1"}) == status(bearer | {"Origin": "null"}) == 403
    assert status(bearer | {"Host": "studio.example"}) == 421
    assert studio.http.post("/enter", headers={"X-Code": "wrong"}).status_code == 401
    assert studio.http.get("/frames/unknown").status_code == 404


@pytest.mark.parametrize(("method", "path"), [("GET", "/"), ("GET", "/frames/unknown"), ("POST", "/enter")])
def test_what_takes_no_token_is_still_kept_from_other_hosts_and_origins(studio, method, path):
    assert studio.http.request(method, path, headers={"Host": "studio.example"}).status_code == 421
    assert studio.http.request(method, path, headers={"Origin": "http://127.0.0.1:1"}).status_code == 403


def test_a_link_lets_one_browser_in_and_leaves_the_token_in_no_address_or_cookie(studio, browser):
    link, requests = studio.link(), []
    with browser.new_context() as first, browser.new_context() as second:
        page, later = first.new_page(), second.new_page()
        page.on("request", lambda request: requests.append(request))
        page.goto(link)
        expect(page.get_by_role("heading", name="Study a site")).to_be_visible()
        later.goto(link)

        expect(later.get_by_text("has not been let in")).to_be_visible()
        assert (page.url, first.cookies()) == (f"{studio.origin}/#/", [])
        assert not any(studio.token in each.url or each.all_headers().get("referer") for each in requests)
        assert studio.token not in link


def test_a_page_of_another_origin_cannot_act_even_with_the_token(studio, page, serve):
    target, other = serve(lambda _: "<h1>Untouched</h1>"), serve(lambda _: "<h1>Another program on this machine</h1>")
    stranger = page.context.new_page()
    stranger.goto(other.url)

    with stranger.expect_response(f"{studio.origin}/api/sites") as posted:
        stranger.evaluate(
            """async ([origin, token, run]) => {
                const [method, body, url] = ["POST", JSON.stringify(run), `${origin}/api/sites`];
                const headers = {Authorization: `Bearer ${token}`};
                await fetch(`${url}?asked`, {method, body, headers}).catch(() => {});
                const frame = Object.assign(document.createElement("iframe"), {src: origin});
                await new Promise((onload) => document.body.append(Object.assign(frame, {onload})));
                const form = Object.assign(document.createElement("form"), {method, action: url, target: "answer"});
                document.body.append(Object.assign(document.createElement("iframe"), {name: "answer"}), form);
                form.submit();
            }""",
            [studio.origin, studio.token, {"url": target.url, "options": LOOPBACK}],
        )

    assert posted.value.status == 403
    assert stranger.frames[1].locator(".brand").count() == 0
    assert stranger.evaluate("localStorage.length") == 0
    assert studio.ask("GET", f"/{site_id(target.url)}").status_code == 404
    assert target.asked == []


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('{"url": "not an address", "options": {}}', "is not a web address"),
        ('{"url": 7, "options": {}}', "Expected `str`"),
        ('{"url": "127.0.0.1", "options": {"max_pages": 0}}', "max_pages"),
        ("{", "The request is wrong"),
    ],
)
def test_a_wrong_request_is_told_what_is_wrong(studio, body, said):
    answer = studio.ask("POST", "", content=body)

    assert answer.status_code == 400
    assert said in answer.json()["error"]


def test_an_unknown_site_and_a_refused_run_say_what_to_do(page, serve):
    visit(page, "nowhere", "tools")
    expect(page.get_by_role("alert")).to_contain_text("There is no site 'nowhere'")
    page.get_by_role("link", name="All sites").click()

    site = serve(lambda _: "<h1>Private</h1>")
    page.get_by_label("The site's address").fill(site.url)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("--allow-private")
    assert site.asked == []

    press(page, "Run again")
    page.get_by_role("dialog").get_by_label("--allow-private").check()
    page.get_by_role("dialog").get_by_label("--delay").fill("0")
    press(page, "Start a run")
    expect(page.get_by_role("heading", level=1)).to_have_text("Run 2finished")


def test_a_port_that_is_taken_is_named(inside):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in inside.fails("studio", "--port", taken.getsockname()[1])
