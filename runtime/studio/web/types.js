// The shapes of the server's answers.

/**
 * @typedef {Record<string, any>} Json
 * @typedef {{code: string, message: string}} Failure
 * @typedef {{name: string, outcome: string, note: string}} Check
 * @typedef {{kind: string, subject: string, reason: string}} Gap
 * @typedef {{kind: string, part: string, place: string, before: any, after: any, breaks: boolean}} Change
 * @typedef {{depth: number, words: string, values: string[]}} Sentence
 * @typedef {{before: string, after: string, sides: (Sentence | null)[][], changes: Change[]}} Difference
 * @typedef {{name: string, risk: string, status: string, schema: Json, evidence: string[], pages?: string[]}} Action
 * @typedef {{field: string, taker: string, input: string}} Lead A field of a result that another tool requires.
 * @typedef {{name: string, doing: string[], done: number, is_settled: boolean}} Actor
 * @typedef {Run & {actors: Actor[], recent: {status: number, url: string}[]}} ActiveRun
 * @typedef {{id: string, run: Run | null, tools: Row[], failure: string}} Card
 * @typedef {{position: number, actor: string, summary: string, observations: Json[], because: Reason[]}} Reason
 */

/**
 * @typedef {object} Run
 * @property {number} run
 * @property {boolean} upkeep
 * @property {string} status
 * @property {string} started
 * @property {number} seconds
 * @property {number} pages
 * @property {number} requests
 * @property {number} validated
 * @property {Failure | null} failure
 * @property {string | null} imported_from
 * @property {Json} settings
 */

/**
 * @typedef {object} Row A tool in a list.
 * @property {string} name
 * @property {string} status
 * @property {"program" | "contract" | null} update What is new in a version that waits to be published.
 * @property {string} effect
 * @property {boolean} is_published
 * @property {string | null} fallback_of
 * @property {number} run
 * @property {number | null} seconds
 */

/**
 * @typedef {object} Moment A site at one position of its log.
 * @property {number} position
 * @property {string} url
 * @property {string} title
 * @property {ActiveRun | null} run
 * @property {Row[]} tools
 * @property {Gap[]} gaps
 * @property {string[]} entities
 * @property {string[]} capabilities
 * @property {number} templates
 */

/** @typedef {Moment & {id: string, is_held: boolean, doing: string, failure: string, runs: Run[], actions: Action[]}} Site */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} description
 * @property {string} transport
 * @property {string} effect
 * @property {string} status
 * @property {string} origin
 * @property {string} cause Why it is degraded.
 * @property {string | null} notice
 * @property {string | null} obstacle Why it could not be repaired.
 * @property {string | null} fallback_of
 * @property {Json} input_schema
 * @property {Json} output_schema
 * @property {Json} program
 * @property {Json} version
 * @property {Json[]} examples
 * @property {string[]} [preconditions]
 * @property {boolean} is_published
 * @property {boolean} is_callable
 * @property {boolean} passes
 * @property {number | null} seconds
 * @property {Check[]} checks
 * @property {{time: string, finding: string, checks: Check[]} | null} revalidation
 * @property {{passed: number, revalidations: number}} stability
 * @property {Sentence[]} sentences
 * @property {Lead[]} leads
 * @property {Difference & {version: Json, is_repair: boolean, is_rolled_back: boolean, checks: Check[]} | null} pending
 * @property {Difference | null} earlier
 * @property {{line: Line, seconds: number | null}[]} history
 */

/**
 * @typedef {object} Page An inert copy of one of the site's.
 * @property {string} url
 * @property {number} status
 * @property {string | null} frame
 * @property {string} [failure]
 * @property {number[]} [items] The places in the result of those that are marked on it.
 * @property {Record<string, {hue: number, anchor: string}>} [fields] Those that are marked.
 * @property {string} [start] The anchor at which its frame opens.
 */

/**
 * @typedef {object} Trial
 * @property {Json} arguments
 * @property {Json | null} result
 * @property {Failure | null} failure
 * @property {Page[]} pages
 * @property {number} [seconds]
 * @property {string} [recorded] When its pages were fetched, if it was read from the log.
 */

/**
 * @typedef {object} Line An entry of the log.
 * @property {number} position
 * @property {string} time
 * @property {number | null} run
 * @property {string} actor
 * @property {string} type
 * @property {string} gist
 * @property {boolean} is_trouble
 */

/**
 * @typedef {object} View A section of a site.
 * @property {HTMLElement} node
 * @property {(site: Site, place: string) => void} show Called whenever the site or the place in the section changes.
 */

export {};
