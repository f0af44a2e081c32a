// A lane for each actor, and the slider that moves through them.

import { fill, h, svg } from "../kit/dom.js";

/** @typedef {{first: number, last: number, lanes: {actor: string, counts: number[], troubles: number[]}[]}} Lanes */

/** @param {(position: number) => void} choose */
export function timeline(choose) {
  const [names, tracks, cursor] = [h("div", "names"), h("div", "tracks"), h("div", "cursor")];
  const slider = h("input", { type: "range", "aria-label": "Position in the log" });
  slider.addEventListener("input", () => choose(slider.valueAsNumber));
  const reading = h("span", "reading mono");
  let [first, last] = [0, 0];

  /** @param {PointerEvent} event */
  function scrub(event) {
    if (event.buttons !== 1) return;
    const { left, width } = tracks.getBoundingClientRect();
    choose(Math.max(first, Math.min(last, first + Math.floor(((event.clientX - left) / width) * (last - first + 1)))));
  }

  /** @param {Lanes} found */
  function draw(found) {
    ({ first, last } = found);
    Object.assign(slider, { min: first, max: last });
    const most = Math.max(1, ...found.lanes.flatMap(({ counts }) => counts));
    fill(
      names,
      found.lanes.map(({ actor }) => h("span", {}, actor)),
    );
    fill(
      tracks,
      found.lanes.map((lane) => track(lane, most)),
    );
  }

  /** @param {number} position */
  function show(position) {
    slider.value = String(position);
    reading.textContent = `#${position}`;
    cursor.style.left = `${((position - first + 0.5) / (last - first + 1)) * 100}%`;
  }

  const field = h("div", { class: "lanes", pointerdown: scrub, pointermove: scrub }, tracks, cursor);
  const node = h("section", { class: "card timeline", "aria-label": "Timeline" }, names, field, reading, slider);
  return { node, draw, show, last: () => last };
}

/**
 * @param {Lanes["lanes"][number]} lane
 * @param {number} most The count of the fullest slot.
 */
function track({ actor, counts, troubles }, most) {
  /** @type {(isTrouble: boolean) => string} */
  const bars = (isTrouble) =>
    counts
      .map((count, slot) => {
        const height = 4 + 6 * Math.sqrt(count / most);
        return count && troubles.includes(slot) === isTrouble
          ? `M${slot + 0.1} ${6 - height / 2}h.8v${height}h-.8z`
          : "";
      })
      .join("");
  const label = `${actor}: ${counts.reduce((sum, count) => sum + count, 0)} events`;
  const box = { viewBox: `0 0 ${counts.length} 12`, preserveAspectRatio: "none", role: "img", "aria-label": label };
  return svg("svg", box, svg("path", { d: bars(false) }), svg("path", { class: "trouble", d: bars(true) }));
}
