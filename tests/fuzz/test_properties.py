"""What holds for every URL, request, secret and event. tests/conftest.py seeds the search."""

import ipaddress
import json
import string
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import SAMPLES
from webmorph.events.codec import EVENT_TYPES, decode_event, encode_event
from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.http import REDACTED, Request
from webmorph.events.settings import Settings
from webmorph.events.urls import absolute, authority_of, identity, query_of, resolve, with_query, without_keys
from webmorph.projections.page.secrets import redact_text
from webmorph.runtime.log import Batch
from webmorph.runtime.log.portable import read_file
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.policy import Policy

HOME = "https://shop.example/"
briefly = settings(max_examples=60)


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=8).map("".join)


words = st.text(string.ascii_lowercase, min_size=1, max_size=6)
hrefs = joined(
    *("https:", "http:", "//", "shop.example", "other.example", ":443", ":8443", "a", "é", "%41", "%2e", ".."),
    *("/", "\\", "@", ".", "?", "&", "=", "#", "#/", " ", "\t", "[", "]", "utm_source=x", ";jsessionid=1"),
)
pairs = st.lists(st.tuples(words, st.text(min_size=1, max_size=6)), min_size=1, max_size=4).map(tuple)
secrets = st.text(string.ascii_letters + string.digits, min_size=16, max_size=24).map("k9{}".format)
secret_names = st.sampled_from(["password", "api_key", "accessToken", "csrf-token", "SESSIONID", "client_secret"])


def refusal_of(check, *arguments):
    try:
        check(*arguments)
    except CallError as error:
        return error.failure.code
    return None


@settings(max_examples=200)
@given(hrefs)
@example("/a/..;jsessionid=1/b")
@example("//a.example;jsessionid=1@b.example/")
def test_a_resolved_url_resolves_to_itself(href):
    assume(url := resolve(href, HOME))

    assert resolve(url) == resolve(url, "http://other.example/a/") == url
    assert authority_of(url) == authority_of(absolute(href, HOME))


@briefly
@given(pairs, st.randoms(use_true_random=False))
def test_the_order_and_escaping_of_parameters_make_no_other_page(pairs, chance):
    escaped = (f"{key}={quote(value, safe='')}" for key, value in chance.sample(pairs, len(pairs)))

    assert identity(with_query(f"{HOME}a", pairs)) == identity(f"{HOME}%61/?{'&'.join(escaped)}")


@briefly
@given(pairs)
def test_parameters_that_are_added_can_be_read_and_taken_away(pairs):
    url = with_query(f"{HOME}?A=%7e", pairs)

    assert query_of(absolute(url)) == (("A", "~"), *pairs)
    assert without_keys(url, dict(pairs)) == f"{HOME}?A=%7e"


@settings(max_examples=200)
@given(st.sampled_from(["", "//", "https://shop.example"]), hrefs)
def test_the_policy_lets_no_link_leave_the_site(start, href):
    assume(url := absolute(start + href, HOME))

    refusal = refusal_of(Policy(Settings(HOME, 10, 0)).check, Request(url))

    assert (refusal == ErrorCode.OUT_OF_SCOPE) == (not url.startswith(HOME))


@briefly
@given(
    st.sampled_from(["10.0.0.0/8", "127.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"]).flatmap(
        lambda network: st.ip_addresses(network=network)
    ),
    st.sampled_from(["{0}", "{1}", "0x{1:x}", "0{1:o}", "[::ffff:{0}]", "[64:ff9b::{0}]", "[2002:{2:x}:{3:x}::]"]),
)
def test_no_spelling_of_a_private_address_passes_for_a_public_one(address, spelling):
    """Only the policy is asked. Nothing is dialled."""

    def refusal_at(address):
        url = absolute(f"http://{spelling.format(address, int(address), *divmod(int(address), 1 << 16))}/")
        return refusal_of(Policy(Settings(url, 10, 0)).check, Request(url))

    assert refusal_at(address) == ErrorCode.OUT_OF_SCOPE
    assert refusal_at(ipaddress.ip_address(int(address) & 0xFFFFFF | 11 << 24)) is None


@briefly
@given(st.lists(words, max_size=2), st.sampled_from(["logout", "delete", "unsubscribe"]), st.data())
def test_no_case_or_escaping_hides_a_command(folders, command, data):
    spellings = (st.sampled_from([each, f"%{ord(each):02x}"]) for each in data.draw(cases_of(command)))
    path = "/".join([*folders, "".join(data.draw(st.tuples(*spellings)))])

    assert refusal_of(Policy(Settings(HOME, 10, 0)).check, Request(HOME + path)) == ErrorCode.PERMISSION_DENIED


def cases_of(word):
    return st.sampled_from([word, word.upper(), word.title()])


@pytest.mark.parametrize(
    "place",
    [
        '<a href="/a?x=1&amp;{name}={secret}#b">',
        "<input value='{secret}' type=hidden name={name}>",
        '<script>start({{"{name}": "{secret}"}})</script>',
    ],
)
@settings(max_examples=30)
@given(secret_names, secrets, joined("<p>", "</p>", "word ", "é", "<br>", "it's ", '"', "\n", "a=b "))
def test_a_named_secret_goes_and_all_around_it_stays(place, name, secret, around):
    clean = redact_text(around + place.format(name=name, secret=secret) + around)

    assert secret not in clean
    assert clean.startswith(around)
    assert clean.endswith(around)
    assert redact_text(clean) == clean


@briefly
@given(secret_names, secrets, st.lists(st.sampled_from(["data", "user", "items"]), max_size=4), st.booleans())
def test_json_keeps_its_shape_without_a_secret_or_its_echo(name, secret, path, is_indented):
    def nested(value):
        data = {name: value, "note": f"yours is {value}", "count": 3}
        for key in path:
            data = {key: [data]}
        return data

    assert json.loads(redact_text(json.dumps(nested(secret), indent=is_indented or None))) == nested(REDACTED)


@briefly
@given(secrets, st.text(min_size=1, max_size=4), st.sampled_from([str, quote, json.dumps]))
def test_a_known_secret_goes_however_it_is_escaped(start, end, spell):
    secret = f"{start}{end}z"

    assert start not in redact_text(f"<p>Hello, {spell(secret)}</p>", [secret])


def with_texts(value, text):
    """Once for each text in it, the JSON with that one replaced."""
    for key, part in value.items():
        if isinstance(part, str) and key != "type":
            yield value | {key: text}
        elif isinstance(part, dict):
            yield from (value | {key: each} for each in with_texts(part, text))


@pytest.fixture(scope="module")
def events():
    return list({type(entry.event): entry.event for entry in read_file(SAMPLES / "log.jsonl").entries}.values())


@settings(max_examples=15)
@given(text=st.text())
def test_every_kind_of_event_reads_back_from_a_log_whatever_its_texts(events, text):
    written = []
    for fields in (each for event in events for each in with_texts(json.loads(encode_event(event)), text)):
        with suppress(StoreError):  # That field is one of a few choices.
            written.append(decode_event(json.dumps(fields)))

    with SqliteLog() as log:
        log.append(Batch(written, "operator", job=text))

        assert [(entry.event, entry.job) for entry in log.read()] == [(event, text) for event in written]
    assert len({type(event) for event in written}) > len(EVENT_TYPES) // 5
