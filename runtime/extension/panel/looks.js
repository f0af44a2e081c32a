// A look is a stylesheet in looks/, and nothing else.

import { byId, element } from "./elements.js";

const LOOKS = ["plain", "night", "paper", "terminal", "contrast"];

/** @returns {string} The one that the person last chose. */
export function wearLook() {
  const look = LOOKS.find((each) => each === localStorage.getItem("look")) ?? LOOKS[0];
  byId("look").setAttribute("href", `looks/${look}.css`);
  return look;
}

export function lookChooser() {
  const worn = wearLook();
  const menu = element("select", {}, ...LOOKS.map((look) => element("option", { selected: look === worn }, look)));
  menu.onchange = () => {
    localStorage.setItem("look", menu.value);
    wearLook();
  };
  return element("label", { className: "chooser" }, "Look", menu);
}
