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
    const { frame, failure, start, url } = pages[choice.selectedIndex];
    const src = `${frame}#${start}`;
    fill(
      holder,
      frame
        ? h("iframe", { sandbox: "", title: `An inert copy of ${url}`, src })
        : notice("warn", "It cannot be shown.", failure ?? ""),
    );
  }

  /** @param {(page: Page) => string | false | undefined} anchorOn If a page has what is sought. */
  function pointAt(anchorOn) {
    const page = [pages[choice.selectedIndex], ...pages].find(anchorOn);
    if (!page) return;
    choice.selectedIndex = pages.indexOf(page);
    // Replacing leaves the Back button alone, and is all that we may do to a frame of another origin.
    holder.querySelector("iframe")?.contentWindow?.location.replace(`${page.frame}#${anchorOn(page)}`);
  }

  /** @param {number} index An item's place in the result. */
  const pointAtItem = (index) => pointAt(({ items }) => items?.includes(index) && `item-${index}`);
  /** @param {string} name */
  const pointAtField = (name) => pointAt(({ fields }) => fields?.[name]?.anchor);

  show();
  const address = pages.length > 1 ? choice : h("span", { class: "muted mono", title: pages[0].url }, addresses[0]);
  const node = h(
    "section",
    { class: "evidence", "aria-label": "The page" },
    h("header", {}, h("h2", {}, "The page"), address),
    holder,
  );
  return { node, pointAtItem, pointAtField };
}
