// Counting the requests that a page has under way, which only its own world can see. It is done during calls alone.

/**
 * @param {(open: number) => void} tell Of every change in the count.
 * @returns {() => void} Stops counting, and puts the page's own functions back.
 */
export function countRequests(tell) {
  let [open, isCounting] = [0, true];
  const count = (/** @type {number} */ change) => isCounting && tell((open += change));
  const undoings = [
    wrap(window, "fetch", (response) => {
      count(+1);
      return Promise.resolve(response).finally(() => count(-1));
    }),
    wrap(XMLHttpRequest.prototype, "send", (nothing, request) => {
      if (request.readyState === XMLHttpRequest.DONE) return nothing; // It was synchronous.
      count(+1);
      request.addEventListener("loadend", () => count(-1), { once: true });
      return nothing;
    }),
  ];
  return () => {
    count(-open);
    isCounting = false;
    for (const undo of undoings) undo();
  };
}

/** @param {object} owner @param {string} name @param {(result: unknown, self: any) => unknown} after */
function wrap(owner, name, after) {
  const original = Reflect.get(owner, name);
  const wrapped = new Proxy(original, { apply: (_, self, given) => after(Reflect.apply(original, self, given), self) });
  Reflect.set(owner, name, wrapped);
  // If the page has wrapped it in turn meanwhile, its wrapper stays.
  return () => Reflect.get(owner, name) === wrapped && Reflect.set(owner, name, original);
}
