// The form that starts a run.

import { post, SiteApi } from "../api.js";
import { button, checkbox, dialog, field, form } from "../kit/controls.js";
import { folded } from "../kit/display.js";
import { h } from "../kit/dom.js";

/** @import {Json} from "../types.js" */

const SWITCHES = {
  allow_private: "The site is on this machine or a private network",
  post_search: "Send searches that use POST",
  ignore_robots: "Disregard robots.txt, because the site is mine",
  strict_methods: "Let the site's own scripts send only GET",
};
const LISTS = [
  { name: "include", setting: "include", flag: "include", label: "Only these paths" },
  { name: "exclude", setting: "exclude", flag: "exclude", label: "Never these paths" },
  { name: "allow_hosts", setting: "allow_origins", flag: "allow-host", label: "More hosts" },
];

/**
 * Failures and gaps advise by the command's flags, so each option shows its own.
 * @type {(label: string, flag: string) => HTMLElement}
 */
const flagged = (label, flag) => h("span", {}, label, " ", h("span", "flag", `--${flag.replaceAll("_", "-")}`));

/**
 * @param {Json} [last] An earlier run's settings. Its permissions are shown, to be given again or not.
 */
function startFields(last = {}) {
  const url = h("input", {
    required: true,
    placeholder: "example.com",
    inputmode: "url",
    spellcheck: "false",
    value: last.url,
  });
  const pages = h("input", { type: "number", min: 1, placeholder: 50, value: last.max_pages });
  const delay = h("input", { type: "number", min: 0, step: "any", placeholder: 0.25, value: last.delay });
  const session = h("input", { placeholder: "none", value: last.session });
  const goal = h("input", { placeholder: "find used cars by make and year" });
  const goalField = field("What do you want to do there?", goal);
  const model = h("input", { type: "checkbox" });
  model.addEventListener("change", () => (goalField.hidden = !model.checked));
  goalField.hidden = true;
  const boxes = Object.entries(SWITCHES).map(([name, label]) => ({
    name,
    label: flagged(label, name),
    box: h("input", { type: "checkbox", checked: last[name] }),
  }));
  const lists = LISTS.map(({ name, setting, flag, label }) => ({
    name,
    label: flagged(label, flag),
    input: h("input", { placeholder: "with spaces between", value: last[setting]?.join(" ") }),
  }));
  const [isPrivate, ...others] = boxes.map(({ label, box }) => checkbox(label, box));
  const more = folded(
    "More options",
    h(
      "div",
      "stack",
      h(
        "div",
        "fields",
        field(flagged("Most pages", "max-pages"), pages),
        field(flagged("Seconds between requests", "delay"), delay),
        field(flagged("Signed-in session", "session"), session),
      ),
      h(
        "div",
        "fields",
        lists.map(({ label, input }) => field(label, input)),
      ),
      h("div", {}, others, checkbox("Send the pages to a language model, if a key is set", model)),
      goalField,
    ),
  );
  more.open = Boolean(last.url);

  async function start() {
    const options = {
      ...Object.fromEntries(boxes.map(({ name, box }) => [name, box.checked])),
      ...Object.fromEntries(lists.map(({ name, input }) => [name, input.value.split(" ").filter(Boolean)])),
      max_pages: pages.value ? pages.valueAsNumber : undefined,
      delay: delay.value ? delay.valueAsNumber : undefined,
      session: session.value.trim(),
      ca_bundle: last.ca_bundle,
    };
    const { site } = await post("/sites", { url: url.value, options, uses_model: model.checked, goal: goal.value });
    location.hash = new SiteApi(site).link("runs");
  }
  return { url, options: [isPrivate, more], start };
}

/**
 * @param {SiteApi} api
 * @param {Json} settings Those of an earlier run.
 * @param {"primary" | ""} [kind]
 */
export function runAgainButton(api, settings, kind) {
  function ask() {
    const { url, options, start } = startFields(settings);
    const work = () => start().then(api.refresh);
    dialog("Study the site again", [field("Address", url), options], { label: "Start a run", work });
  }
  return button("Run again", ask, kind);
}

export function startForm() {
  const { url, options, start } = startFields();
  Object.assign(url, { ariaLabel: "The site's address", ariaKeyShortcuts: "/" });
  return form("start", start, h("div", "address", url, h("button", "primary", "Start a run")), options);
}
