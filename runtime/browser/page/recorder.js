// The recorder's entry. It runs in an isolated world, so the page can reach neither it nor `send`, and it heeds only
// events that the browser vouches for. Its listeners are the window's first, so the page cannot keep any from it.

/** @import { State } from "./panel.js" */

import { Gestures } from "./gestures.js";
import { Overlay } from "./overlay.js";
import { Panel } from "./panel.js";

const HEARD = `pointerdown pointerup pointermove mousedown mouseup click dblclick auxclick touchstart touchend keydown
  keypress keyup beforeinput input change submit focusin focusout paste compositionupdate compositionend`.split(/\s+/);
const MAY_BE_UNTRUSTED = new Set(["input", "change"]); // A styled menu sets the real one by script.

/** @param {(message: object) => void} send @returns {(state: State) => void} What shows the recording so far. */
export function record(send) {
  if (window !== top) return () => {};
  const overlay = new Overlay();
  const panel = new Panel(overlay, send);
  const gestures = new Gestures(send, panel);
  const hear = (/** @type {Event} */ event) => {
    if (overlay.owns(event)) return overlay.take(event);
    if (!event.isTrusted && !(MAY_BE_UNTRUSTED.has(event.type) && gestures.isChoosing(event))) return;
    if (!panel.takes(event)) gestures.hear(event);
  };
  for (const type of HEARD) addEventListener(type, hear, { capture: true, passive: false });
  addEventListener("blur", () => document.activeElement?.localName === "iframe" && send({ type: "framed" }));
  // The browser tells a page of the navigations that start in it, and not of those from its own address bar.
  navigation.addEventListener("navigate", ({ navigationType, destination, userInitiated }) => {
    if (navigationType !== "traverse") send({ type: "leaving" });
    else if (destination.sameDocument && userInitiated) send({ type: "opened", url: destination.url, how: "back" });
  });
  const arrival = navigation.activation?.navigationType;
  const how = arrival === "traverse" ? "back" : arrival === "reload" ? "reload" : "forward";
  send({ type: "opened", url: location.href, how });
  return (state) => panel.show(state);
}
