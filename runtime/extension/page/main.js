// The runtime in the page's world. It registers what it is offered and passes calls on, and decides nothing.

/** @import { Offer } from "../shared/types.js" */

import { hostKind, register } from "../../webmcp/page/host.js";
import { fromPage, once, toPage } from "../shared/channel.js";
import { countRequests } from "./requests.js";

/** @type {Map<string, {name: string, withdrawal: AbortController}>} By the offer's JSON. */
const registered = new Map();
/** @type {Map<number, (result: unknown) => void>} */
const awaited = new Map();
let script = "";
let lastCall = 0;
let updating = Promise.resolve();
let stopCounting = () => {};

once(() => {
  toPage.listen((message) => {
    if (message.type === "result") return awaited.get(message.id)?.(message.result);
    script = message.script;
    updating = updating.then(() => update(message)).catch(reportError);
  });
  fromPage.send({ type: "hello" });
});

async function update(/** @type {{round: number, offers: Offer[]}} */ { round, offers }) {
  const wanted = new Map(offers.map((offer) => [JSON.stringify(offer), offer]));
  for (const [key, { withdrawal }] of registered) {
    if (!wanted.has(key) && registered.delete(key)) withdrawal.abort();
  }
  for (const [key, offer] of wanted) {
    if (registered.has(key)) continue;
    const [{ name }, withdrawal] = [offer, new AbortController()];
    const isFree = await register({ ...offer, execute: (...given) => call(name, ...given) }, withdrawal.signal);
    if (isFree) registered.set(key, { name, withdrawal });
  }
  // Asking for the host installs a local one, which a page without tools is spared.
  const host = offers.length ? hostKind() : "none";
  fromPage.send({ type: "registered", round, host, names: [...registered.values()].map(({ name }) => name) });
}

/** @param {string} name @param {Record<string, unknown>} input @param {{signal?: AbortSignal}} [client] */
function call(name, input, { signal } = {}) {
  const id = ++lastCall;
  signal?.addEventListener("abort", () => fromPage.send({ type: "cancel", id }));
  if (!awaited.size) stopCounting = countRequests((open) => fromPage.send({ type: "requests", open }));
  return new Promise((resolve) => {
    awaited.set(id, resolve);
    fromPage.send({ type: "call", script, id, name, input: Array.isArray(input) ? {} : input });
  }).finally(() => {
    awaited.delete(id);
    if (!awaited.size) stopCounting();
  });
}
