"""Search, open and add to the basket as one workflow on Oscar, with the writes counted in the shop's own access log.

tests/bench/ground/ground up oscar
python -m tests.bench.workflow

WebMorph reaches the shop through a relay. That redesigns its pages for us alone, and marks whatever is not a GET, so
that the count leaves out other visitors.
"""

import http.client
import os
import pty
import secrets
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import mcp_types as types
import trio
from mcp import Client, StdioServerParameters

from tests.support.command import EXECUTABLE, Command

PORT = 8206
GROUND = Path(os.environ.get("GROUND_HOME", Path(tempfile.gettempdir(), "webmorph-ground")))
ACCESS_LOG = GROUND / "oscar/data/access.log"
MARK = f"bench={secrets.token_hex(4)}"
WORKFLOW = """
name: add_first_hit
site: {site}
inputs: [query]
steps:
  - {{id: found, tool: search_products, with: {{query: $inputs.query}}}}
  - {{id: product, tool: get_product, with: {{url: $found.items.0.url}}}}
  - {{tool: add_to_cart, with: {{url: $product.url}}}}
output: {{title: $product.title, price: $product.price}}
"""


class Relay(BaseHTTPRequestHandler):
    redesign = (b"", b"")

    def relay(self):
        mark = "" if self.command in ("GET", "HEAD") else f"{'&' if '?' in self.path else '?'}{MARK}"
        shop = http.client.HTTPConnection("127.0.0.1", PORT)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        shop.request(self.command, self.path + mark, sent or None, dict(self.headers))
        answer = shop.getresponse()
        body = answer.read().replace(*self.redesign)
        self.send_response_only(answer.status)
        for name, value in answer.getheaders():
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = relay  # noqa: N815


class Tally:
    def __init__(self):
        self.seen, self.faults = 0, 0

    def expect(self, case, wanted, said, words):
        """The writes since the last case must be `wanted`, and the answer must have these words."""
        writes = [line for line in ACCESS_LOG.read_text().splitlines() if MARK in line][self.seen :]
        self.seen += len(writes)
        is_right = len(writes) == wanted and words in said
        self.faults += not is_right
        print(
            f"{'ok  ' if is_right else 'FAIL'} {len(writes)} written  {case:44} {' '.join(said.split())[:170]}",
            flush=True,
        )


def on_terminal(webmorph, answer, *words):
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    done = webmorph(*words, stdin=theirs)
    os.close(ours), os.close(theirs)
    return done.stdout or done.stderr.splitlines()[-1]


async def over_mcp(webmorph, site, inputs, tally):
    server = StdioServerParameters(command=EXECUTABLE, args=["serve", site, "--allow-actions"], env=webmorph.env)
    answer = "accept"

    async def person(*_):
        return types.ElicitResult(action=answer)

    async def call(agent, given=inputs):
        return (await agent.call_tool("add_first_hit", given)).content[0].text

    for era, mode in (("with a handshake", "legacy"), ("stateless", "auto")):
        async with Client(server, mode=mode, elicitation_callback=person) as agent:
            answer = "decline"
            tally.expect(f"declined, {era}", 0, await call(agent), "did not confirm")
            answer = "accept"
            tally.expect(f"confirmed, {era}", 1, await call(agent), "has been added")

    async with Client(server, elicitation_callback=person) as agent:
        asked = await agent.session.call_tool("add_first_hit", inputs, allow_input_required=True)
        answers, said = {key: types.ElicitResult(action="accept") for key in asked.input_requests}, []

        async def retry():
            again = {"input_responses": answers, "request_state": asked.request_state}
            said.append((await agent.session.call_tool("add_first_hit", inputs, **again)).content[0].text)

        async with trio.open_nursery() as nursery:
            for _ in range(3):
                nursery.start_soon(retry)
        tally.expect("one answer brought three times at once", 1, " ".join(sorted(said)), "has been added")
        await retry()
        tally.expect("and again afterwards", 0, said[-1], "never sent twice")
        tally.expect("no hits", 0, await call(agent, {"query": "zzqxjv"}), "is empty")
        Relay.redesign = (b">Add to cart<", b">Buy now<")
        tally.expect("relabelled", 0, await call(agent), "SITE_CHANGED")
        Relay.redesign = (b'action="/basket/add/', b'action="/checkout/now/')
        tally.expect("its form goes elsewhere", 0, await call(agent), "no longer goes where")
        Relay.redesign = (b'value="Add to cart"', b'id="add" value="Add to cart"')  # It gains a locator.
        webmorph.succeeds("approve", site, "add_to_cart")
        tally.expect("its action approved in another version", 0, await call(agent), "has changed since")


def main():
    if not ACCESS_LOG.exists():
        sys.exit("Start the shop first: tests/bench/ground/ground up oscar")
    relay, tally = ThreadingHTTPServer(("127.0.0.1", 0), Relay), Tally()
    threading.Thread(target=relay.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{relay.server_port}/"
    with tempfile.TemporaryDirectory() as folder:
        webmorph, file = Command(Path(folder, "store")), Path(folder, "add.yaml")
        file.write_text(WORKFLOW.format(site=site))
        webmorph.run(site, "--no-model", "--publish", "--max-pages", "15")
        word = webmorph.json("tools", site, "search_products")["examples"][-1]["query"]
        run = ("workflow", "run", file, f"query={word}", "--allow-actions")
        tally.expect("discovered, its action unapproved", 0, on_terminal(webmorph, b"y\n", *run), "not approved")
        webmorph.succeeds("approve", site, "add_to_cart")
        tally.expect("validated", 0, webmorph.succeeds("workflow", "validate", file), "unapproved")
        call = ("call", site, "add_first_hit", f"query={word}", "--allow-actions")
        tally.expect("the workflow unapproved", 0, on_terminal(webmorph, b"y\n", *call), "not approved")
        tally.expect("without --allow-actions", 0, on_terminal(webmorph, b"y\n", *run[:-1]), "--allow-actions")
        tally.expect("declined, on the terminal", 0, on_terminal(webmorph, b"n\n", *run), "not confirmed")
        tally.expect("confirmed, on the terminal", 1, on_terminal(webmorph, b"y\n", *run), "has been added")
        webmorph.succeeds("approve", site, "add_first_hit")
        trio.run(over_mcp, webmorph, site, {"query": word}, tally)
    sys.exit(tally.faults > 0)


if __name__ == "__main__":
    main()
