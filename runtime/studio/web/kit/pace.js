// Asking the server often, but never twice at once, and drawing only what is new.

/**
 * Makes a test of whether a value differs from the one that it was given last.
 * @returns {(value: unknown) => boolean}
 */
export function novelty() {
  /** @type {string | undefined} */
  let last;
  return (value) => {
    const before = last;
    last = JSON.stringify(value);
    return last !== before;
  };
}

/**
 * Calls that come while the work is under way are merged into one more, after it.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function merged(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  async function drain() {
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isWanted = true;
    return (running ??= drain());
  };
}

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Waits while a link or button is held down. If that were drawn anew meanwhile, its click would be lost. */
export async function unpressed() {
  while (document.querySelector(":is(a, button):active")) await pause(50);
}

/**
 * Until the signal aborts. A tab that is out of sight asks nothing.
 * @param {() => Promise<void>} work
 * @param {() => boolean} isBusy Whether news is likely.
 * @param {AbortSignal} signal
 */
export async function poll(work, isBusy, signal) {
  const [step, stepsWhenIdle] = [400, 5];
  await work();
  for (let steps = 1; !signal.aborted; steps++) {
    await pause(step);
    if (!signal.aborted && !document.hidden && (isBusy() || steps % stepsWhenIdle === 0)) await work();
  }
}
