// What the person can decide about a tool, and the news that asks for a decision.

import { button, dialog, field } from "../kit/controls.js";
import { folded, muted } from "../kit/display.js";
import { h } from "../kit/dom.js";
import { notice, toast } from "../kit/states.js";
import { capitalised } from "../kit/words.js";
import { differenceOf, sentences } from "./program.js";
import { checkTable } from "./record.js";
import { recorded } from "./trial.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Json, Sentence, Tool} from "../types.js" */

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {boolean} isBusy A run holds the site, so no other can start.
 */
export function decisions(api, tool, isBusy) {
  const { name } = tool;
  /** @type {(what: string, done: string) => () => Promise<void>} */
  const deciding = (what, done) => () => api.change(what, { name }).then(() => toast(done));
  return [
    button("Edit", () => edit(api, tool)),
    tool.earlier &&
      button("Roll back", deciding("rollback", `${name} is back at its version from ${tool.earlier.before}.`)),
    tool.is_published && !isBusy && button("Revalidate", () => api.change("revalidate", { names: [name] })),
    tool.is_published && button("Unpublish", deciding("unpublish", `${name} is no longer served.`)),
    !tool.is_published && tool.passes && release(api, tool, "Publish"),
  ];
}

/**
 * The button that lets the tool's latest version be served.
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {string} label
 */
function release(api, tool, label) {
  const { name, pending } = tool;
  const version = pending?.version ?? tool.version;
  if (tool.effect === "read")
    return button(label, () => api.change("publish", { version }).then(() => toast(`${name} is published.`)), "primary");
  const program = pending?.sides.map(([, after]) => after).filter((each) => each !== null) ?? tool.sentences;
  return button("Approve", () => approve(api, tool, version, program), "primary");
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {Json} version
 * @param {Sentence[]} program That version's.
 */
function approve(api, tool, version, program) {
  const terms = "It is served only by `webmorph serve --allow-actions`, and a person confirms each call.";
  dialog(`Approve ${tool.name}?`, [notice("warn", `Its risk is “${tool.effect}”.`, terms), sentences(program)], {
    label: "Approve this version",
    work: () => api.change("approve", { version }).then(() => toast(`${tool.name} is approved.`)),
  });
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 */
function edit(api, tool) {
  const name = h("input", { class: "mono", required: true, value: tool.name, spellcheck: "false" });
  const description = h("textarea", { rows: 7 }, tool.description);
  async function save() {
    await api.post("edit", {
      tool: tool.name,
      name: name.value === tool.name ? null : name.value,
      description: description.value === tool.description ? null : description.value.trim(),
    });
    location.replace(api.link("tools", name.value));
    await api.refresh();
    toast("Saved.");
  }
  const fields = [
    field("Name", name, tool.is_published ? "Callers that know the old name will have to list the tools again." : ""),
    field("Description", description, "Agents choose a tool by this. Empty it to bring back the generated one."),
  ];
  dialog(`Edit ${tool.name}`, fields, { label: "Save", work: save });
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {boolean} isBusy
 */
export function news(api, tool, isBusy) {
  const { pending } = tool;
  // A version that would break callers is no cure: a repair keeps the contract.
  const isCured = pending && !pending.is_rolled_back && !pending.changes.some((change) => change.breaks);
  if (pending || tool.cause)
    return [tool.cause && !isCured && degradation(api, tool, isBusy), pending && proposal(api, tool, pending)];
  const failure = tool.checks.find((check) => check.outcome === "failed");
  if (failure) return notice("bad", "It failed validation, and cannot be published.", failure.note);
  if (tool.revalidation && tool.revalidation.finding !== "sound") {
    return notice(
      "warn",
      `Its last revalidation proved nothing: ${tool.revalidation.finding}.`,
      "See its checks, and revalidate it later.",
    );
  }
  return tool.notice && notice("warn", "", capitalised(tool.notice));
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {boolean} isBusy
 */
function degradation(api, { name, effect, cause, obstacle, program }, isBusy) {
  const mend =
    effect === "read"
      ? button("Repair", () => api.change("repair", { names: [name] }), "primary")
      : button("Make it anew", () => api.change("prepare", { name }), "primary");
  const why = obstacle ? ` No repair could keep its contract. ${obstacle} Run the site again for a new one.` : "";
  return notice("bad", "Degraded: its calls are refused.", cause + why, !isBusy && !program.workflow && mend);
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {NonNullable<Tool["pending"]>} pending
 */
function proposal(api, tool, pending) {
  const kind = pending.is_repair ? "repair" : "new version";
  const effect = pending.changes.some((change) => change.breaks)
    ? "It would break callers."
    : "It would break no caller.";
  const example = h("div");
  const proof = folded("Its example and checks", h("div", "stack", example, checkTable(pending.checks)));
  proof.addEventListener(
    "toggle",
    () => recorded(api, tool, "latest", example, muted("The log has no example of it.")),
    { once: true },
  );
  const difference = folded("The difference", differenceOf(pending));
  difference.open = !pending.is_rolled_back;
  const heading = pending.is_rolled_back
    ? `The ${kind} from ${pending.after} was rolled back.`
    : `A ${kind} has passed validation.`;
  return h(
    "section",
    { class: "proposal", "aria-label": capitalised(kind) },
    notice("info", heading, `${effect} It is served once you say so.`, release(api, tool, `Publish the ${kind}`)),
    difference,
    proof,
  );
}
