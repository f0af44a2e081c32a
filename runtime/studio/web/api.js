// Speaking to the studio's server.

/** @import {Json} from "./types.js" */

const TOKEN = "token";

/** The server no longer knows this browser's token, or never did. */
export class Unadmitted extends Error {}

/** Trades the code in the link for the token, and takes it out of the address bar. */
export async function enter() {
  const code = /^#enter=([\w-]+)$/.exec(location.hash)?.[1];
  if (!code) return;
  history.replaceState(null, "", "#/");
  const response = await fetch("/enter", { method: "POST", headers: { "X-Code": code } });
  if (response.ok) localStorage.setItem(TOKEN, await response.text());
}

/**
 * @param {string} path
 * @param {Json} [query]
 * @returns {Promise<any>}
 */
export function get(path, query = {}) {
  return ask(`${path}?${new URLSearchParams(query)}`, {});
}

/**
 * @param {string} path
 * @param {Json} [body]
 * @returns {Promise<any>}
 */
export function post(path, body = {}) {
  return ask(path, { method: "POST", body: JSON.stringify(body) });
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function ask(path, options) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN)}` };
  const response = await fetch(`/api${path}`, { ...options, headers }).catch(() => {
    throw new Error("The studio does not answer. If it has stopped, run `webmorph studio` and open its new link.");
  });
  if (response.status === 401) throw new Unadmitted("Open the newest link that `webmorph studio` printed.");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** One site's part of the API, and of the studio's addresses. */
export class SiteApi {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.path = `/sites/${encodeURIComponent(id)}`;
    /** Whoever shows the site sets this. */
    this.refresh = async () => {};
  }

  /** @type {(what: string, query?: Json) => Promise<any>} */
  get = (what, query) => get(`${this.path}/${what}`, query);

  /** @type {(what: string, body?: Json) => Promise<any>} */
  post = (what, body) => post(`${this.path}/${what}`, body);

  /**
   * Posts, and then shows the site as it has become.
   * @param {string} what
   * @param {Json} [body]
   */
  async change(what, body) {
    const answer = await this.post(what, body);
    await this.refresh();
    return answer;
  }

  /** @param {(string | number)[]} parts */
  link(...parts) {
    return `#/${[this.id, ...parts].map(encodeURIComponent).join("/")}`;
  }
}
