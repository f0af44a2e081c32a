// What a person can do for an origin as a whole.

/** @import { Registration } from "../shared/types.js" */

import { decisionsFor } from "../shared/decisions.js";
import { permissionFor } from "../shared/injection.js";
import { button, element, show } from "./elements.js";
import { load } from "./loading.js";

const HOSTS = {
  native: "with the browser's own host",
  local: "with a local host, not the browser's",
};
const LOCAL = "This browser has no WebMCP here, so only scripts and extensions can find these tools.";

/** It has a line even with nothing to tell, so that no card moves under the pointer on the first approval. */
export function hostStatus(/** @type {Registration} */ { host, names }) {
  if (host === "none") return element("p", { className: "aside" }, "No tool is offered yet");
  const said = `${names.length} ${names.length === 1 ? "tool" : "tools"} ${HOSTS[host]}`;
  return element("p", { className: `aside ${host}`, title: host === "local" ? LOCAL : "" }, said);
}

export function siteControls(/** @type {string} */ origin) {
  return [button("Export decisions", () => save(origin)), ...loader(origin)];
}

export async function grantControl(/** @type {string} */ origin) {
  const permission = permissionFor(origin);
  const box = element("input", { type: "checkbox", checked: await chrome.permissions.contains(permission) });
  box.onchange = async () => {
    await (box.checked ? chrome.permissions.request(permission) : chrome.permissions.remove(permission));
    box.checked = await chrome.permissions.contains(permission);
  };
  return element("label", { className: "option" }, box, "Bring tools back on every page of this site");
}

async function save(/** @type {string} */ origin) {
  const decided = (await decisionsFor(origin)).filter(({ verdict }) => verdict !== "undecided");
  const decisions = decided.map(({ verdict, tool }) => ({ verdict, ...tool }));
  const text = JSON.stringify({ format: "webmorph-decisions", version: 1, origin, decisions }, null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: `${new URL(origin).hostname}.decisions.json` }).click();
  URL.revokeObjectURL(href);
}

function loader(/** @type {string} */ origin) {
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    try {
      const posting = await load(origin, file);
      show("alert", posting.length > 0 && `Left out, because a POST may write: ${posting.join(", ")}.`);
    } catch (error) {
      show("alert", `${file.name} was not loaded. ${/** @type {Error} */ (error).message}`);
    }
    chooser.value = "";
  };
  return [button("Load exported tools", () => chooser.click()), chooser];
}
