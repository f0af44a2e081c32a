// A site's page in a frame that can run nothing and load nothing. The server has marked what was taken from it.

import { options } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { notice } from "../kit/states.js";
import { pathOf } from "../kit/words.js";

/** @import {Page} from "../types.js" */

/** @param {Page[]} pages The last is shown first. */
export function evidenceOf(pages) {
  const holder = h("div", "frame");
  const addresses = pages.map(({ url, status }) => `${status === 200 ? "" : `${status} `}${pathOf(url)}`);
  const choice = h(
    "select",
    { "aria-label": "Page", change: show },
    options(addresses.map((address, index) => [index, address])),
  );
  choice.selectedIndex = pages.length - 1;

  function show() {
    const { frame, failure, items = [], url } = pages[choice.selectedIndex];
    const src = `${frame}${items.length ? `#item-${items[0]}` : "#start"}`;
    fill(
      holder,
      frame
        ? h("iframe", { sandbox: "", title: `An inert copy of ${url}`, src })
        : notice("warn", "It cannot be shown.", failure ?? ""),
    );
  }

  /** @param {number} index An item's place in the result. */
  function pointAt(index) {
    const { frame, items } = pages[choice.selectedIndex];
    // Replacing leaves the Back button alone, and is all that we may do to a frame of another origin.
    if (items?.includes(index))
      holder.querySelector("iframe")?.contentWindow?.location.replace(`${frame}#item-${index}`);
  }

  show();
  const address = pages.length > 1 ? choice : h("span", { class: "muted mono", title: pages[0].url }, addresses[0]);
  const node = h(
    "section",
    { class: "evidence", "aria-label": "The page" },
    h("header", {}, h("h2", {}, "The page"), address),
    holder,
  );
  return { node, pointAt };
}
