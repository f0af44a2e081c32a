// Light or dark: as the system has it, until the person chooses.

import { h } from "./dom.js";

const THEMES = ["auto", "light", "dark"];

export function themeButton() {
  const control = h("button", { type: "button", class: "quiet" });
  let theme = localStorage.getItem("theme") ?? THEMES[0];
  function apply() {
    document.documentElement.dataset.theme = theme;
    control.textContent = `Theme: ${theme}`;
  }
  control.addEventListener("click", () => {
    theme = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length];
    localStorage.setItem("theme", theme);
    apply();
  });
  apply();
  return control;
}
