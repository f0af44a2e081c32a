// The scanner's shapes. Those that leave the page mirror the structs of the same names in events/browser.py.

/**
 * @typedef {"read" | "write" | "sensitive" | "destructive"} Risk
 * @typedef {"search" | "filter" | "more" | "next" | "consent" | "other" | "entry" | "row"} Purpose
 * @typedef {"form" | "search_box" | "search_dialog" | "menu" | "button" | "declared" | "route"} Kind
 * @typedef {"search" | "text" | "number" | "date" | "select" | "radio" | "checkbox"} InputType
 * @typedef {Record<string, any>} Schema
 * @typedef {{value: string, label: string}} Option
 * @typedef {{by: "test_id" | "id" | "name" | "role" | "path" | "first", value: string}} Locator
 * @typedef {{tag: string, role: string, name: string, fields?: string[]}} Fingerprint
 * @typedef {{locators: Locator[], fingerprint: Fingerprint}} Target
 * @typedef {{name: string, type: InputType, target: Target, options: Option[]}} WidgetInput
 */

/**
 * @typedef {object} Widget
 * @property {Kind} kind
 * @property {Purpose} purpose
 * @property {string} name
 * @property {string} description
 * @property {Schema} schema
 * @property {Risk} risk
 * @property {number} confidence From 0 to 1.
 * @property {string[]} evidence
 * @property {WidgetInput[]} inputs
 * @property {Target | null} button
 */

/**
 * One thing to fill in or choose: a control, or a group of radio buttons or checkboxes.
 * @typedef {object} Field
 * @property {Element} element For a group, its first member.
 * @property {InputType} type
 * @property {string} label
 * @property {Option[]} options
 */

/**
 * A widget before it is known to be worth the cost of its locators.
 * @typedef {object} Candidate
 * @property {Kind} kind
 * @property {Purpose} purpose
 * @property {Risk} risk
 * @property {Element} element Where it is in the page.
 * @property {string} label
 * @property {string} description
 * @property {Field[]} fields
 * @property {Element | null} button
 * @property {Clue[]} clues
 */

/**
 * Points of confidence, out of 100, and the markup that earns them. Where the markup is absent, it earns nothing.
 * @typedef {[points: number, evidence: string | false | null | undefined]} Clue
 */

export {};
