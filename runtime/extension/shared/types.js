// What the extension's parts keep, and what they say to each other.

/** @import { Kind, Risk, Schema, Target, WidgetInput } from "../../browser/page/types.js" */

/**
 * What a person reads before they decide.
 * @typedef {object} Summary
 * @property {string} name
 * @property {string} description
 * @property {Schema} schema
 * @property {Risk} risk
 * @property {string[]} evidence
 */

/**
 * @typedef {object} Control
 * @property {Kind} kind
 * @property {number} confidence
 * @property {WidgetInput[]} inputs
 * @property {Target | null} button
 * @property {string} sendsTo Its form's method and address.
 * @property {string} foundAt The path of the page in which it was found.
 */

/** @typedef {Summary & Control} ControlTool */
/** @typedef {Summary & {kind: "exported", definitions: string}} ExportedTool With its file, less the other tools. */
/** @typedef {ControlTool | ExportedTool} Tool */
/** @typedef {{id: string, verdict: "approved" | "rejected" | "undecided", tool: Tool}} Decision */

/** @typedef {{error: "missing" | "changed" | "no_hit", detail: string}} Refusal */
/** @typedef {{host: "native" | "local" | "none", names: string[]}} Registration A page without tools needs no host. */

/**
 * What the content script tells the panel. It names no origin: the browser says whose it is.
 * @typedef {object} Report
 * @property {{tool: ControlTool, decision: string | null}[]} candidates Each with the id of the decision about it.
 * @property {Record<string, string>} changes By a decision's id, how the control that it had in this page differs now.
 * @property {number} withheld How many candidates have to do with a password or a session.
 * @property {Record<string, number>} measures Where there is no candidate, what its readiness is judged by.
 */

/**
 * All that a call would send. A value of null is a secret.
 * @typedef {object} Sending
 * @property {string} page
 * @property {string} button
 * @property {string} request The method and the whole address.
 * @property {string} receiver The origin of that address, or the page's own.
 * @property {[label: string, value: string][]} inputs
 * @property {[name: string, value: string | null][]} others
 */

/** @typedef {{name: string, description: string, risk: Risk, sending: Sending, isRepeated: boolean}} Question */
/** @typedef {{origin: string, tabId: number, documentId: string, ticket: string, decision: string}} Asker */

/**
 * From the content script to the worker or the panel.
 * @typedef {{type: "decisions"}
 *   | {type: "ask", ticket: string, decision: string}
 *   | {type: "report", report: Report, registration: Registration}} FromContent
 */

/** @typedef {{type: "scan"} | {type: "point", index: number | null}} FromPanel */

/**
 * Between the worlds. `script` tells a content script from one that an earlier version left in the page, and
 * `round` says which offers have been registered.
 * @typedef {{name: string, description: string, inputSchema: Schema, annotations: Record<string, boolean>}} Offer
 * @typedef {{type: "offers", script: string, round: number, offers: Offer[]}
 *   | {type: "result", id: number, result: unknown}} ToPage
 * @typedef {{type: "hello"}
 *   | {type: "call", script: string, id: number, name: string, input: Record<string, unknown>}
 *   | {type: "cancel", id: number}
 *   | {type: "requests", open: number}
 *   | ({type: "registered", round: number} & Registration)} FromPage
 */

export {};
