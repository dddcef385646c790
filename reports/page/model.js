// @ts-check
"use strict";
// The run as html.go encodes it, and the queries on it.

/**
 * Numbers in texts and params index Data.texts. A lane is five numbers: its index, three texts, and 1 if it is wrong.
 * @typedef {[texts: number[], lanes: number[]]} FailureRow
 * @typedef {[texts: number[], params: number[], microseconds: number, failures?: FailureRow[], ulp?: [number, number]]} Row
 * @typedef {{id: string, name: string, driver: string, library: string, features: string[]}} Device
 * @typedef {{cause: string, device: string, code: string, kind: string, count: number, example: string}} Cause
 * @typedef {{status: string, value: number, passed: number, failed: number, causes: string[]}} Claim
 * @typedef {{devices: string[], rows: {name: string, cells: (Claim | null)[]}[]}} Claims
 * @typedef {{devices: Device[], causes: Cause[], claims: Claims, facts: string[], notes: {title: string, body: string}[],
 *   failed: boolean, stopped: string, firstView: string}} About
 * @typedef {{rows: Row[], run: About, texts: string[]}} Data
 */

/**
 * @typedef {{test: string, suite: string, device: string, code: string, kind: string, message: string, unmet: string,
 *   cause: string, op: string, type: string, size: string, row: Row}} Result
 * @typedef {Exclude<keyof Result, "row">} Field
 * @typedef {{index: number, input: string, expected: string, actual: string, wrong: boolean}} Lane
 * @typedef {{name: string, message: string, lanes: Lane[]}} Failure
 * @typedef {Record<string, number>} Tally
 */

/** The verdicts, gravest first, with what each means. @type {Record<string, string>} */
const MEANINGS = {
  FAIL: "failed", TIMEOUT: "did not end in time", XPASS: "passed, but a failure was expected", UNRESOLVED: "could not be judged",
  XFAIL: "failed as expected", FLAKYPASS: "passed on a retry", PASS: "passed", UNSUPPORTED: "skipped",
};
const CODES = Object.keys(MEANINGS);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const { devices } = data.run;

/** @param {number | undefined} number */
const textOf = (number) => data.texts[number ?? 0];

/** @param {Row} row @param {string} name */
function paramOf([, params], name) {
  for (let i = 0; i < params.length; i += 2) {
    if (textOf(params[i]) === name) return textOf(params[i + 1]);
  }
  return "";
}

/** @type {Result[]} Gravest first, and otherwise in the run's order. */
const results = data.rows
  .map((row) => {
    const [test, suite, device, code, kind, message, unmet, cause] = row[0];
    return {
      test: textOf(test), suite: textOf(suite), device: textOf(device), code: textOf(code), kind: textOf(kind),
      message: textOf(message), unmet: textOf(unmet), cause: textOf(cause),
      op: paramOf(row, "op"), type: paramOf(row, "type"), size: paramOf(row, "size"), row,
    };
  })
  .sort((a, b) => CODES.indexOf(a.code) - CODES.indexOf(b.code));

/** A row's texts from here on are commands, which are full of words that are not about the result. */
const FIRST_COMMAND = 16;

/** Decodes what only an opened result shows. @param {Result} result */
function detailsOf({ row: [texts, params, microseconds, failures = [], ulp] }) {
  const [reason, tracker, spec, output, backtrace, location, steps, attempts, rerun, repro] =
    Array.from({ length: 10 }, (_, i) => textOf(texts[8 + i]));
  const pairs = params.flatMap((name, i) => (i % 2 ? [] : [`${textOf(name)} ${textOf(params[i + 1])}`]));
  return {
    reason, tracker, spec, output, backtrace, location, steps, attempts, rerun, repro, microseconds, ulp,
    params: pairs, failures: failures.map(failureOf),
  };
}

/** @param {FailureRow} row @returns {Failure} */
function failureOf([texts, numbers]) {
  const [name, message] = texts.map(textOf);
  const lanes = [];
  for (let i = 0; i < numbers.length; i += 5) {
    const [index, input, expected, actual, wrong] = numbers.slice(i, i + 5);
    lanes.push({ index, input: textOf(input), expected: textOf(expected), actual: textOf(actual), wrong: wrong === 1 });
  }
  return { name, message, lanes };
}

/** @param {Result[]} some @returns {Tally} */
function tallyOf(some) {
  const tally = Object.fromEntries(CODES.map((code) => [code, 0]));
  for (const result of some) tally[result.code]++;
  return tally;
}

/** @param {Result[]} some @param {Field} field */
function groupBy(some, field) {
  /** @type {Map<string, Result[]>} */
  const groups = new Map();
  for (const result of some) {
    const group = groups.get(result[field]);
    if (group) group.push(result);
    else groups.set(result[field], [result]);
  }
  return groups;
}

/** Puts int8 before int16. */
const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** Orders signed, unsigned and floating-point types by width, and anything else after them. @param {string} a @param {string} b */
function byType(a, b) {
  /** @param {string} type */
  const rank = (type) => [/^int\d+$/, /^uint\d+$/, /^half$/, /^float$/, /^double$/, /./, /^$/].findIndex((form) => form.test(type));
  return rank(a) - rank(b) || naturally(a, b);
}

/** @param {Result[]} some @param {Field} field */
const valuesOf = (some, field) => [...new Set(some.map((result) => result[field]))].sort(field === "type" ? byType : naturally);

/** @type {string[] | undefined} */
let lowerTexts;

/** Keeps the results that hold every word. Each distinct text is searched once. @param {Result[]} some @param {string} search */
function searchIn(some, search) {
  for (const word of search.toLowerCase().split(/\s+/).filter(Boolean)) {
    lowerTexts ??= data.texts.map((text) => text.toLowerCase());
    const holds = lowerTexts.map((text) => text.includes(word));
    some = some.filter(({ row: [texts, params, , failures = []] }) =>
      texts.some((number, i) => i < FIRST_COMMAND && holds[number]) ||
      params.some((number, i) => i % 2 === 1 && holds[number]) ||
      failures.some(([ofFailure]) => ofFailure.some((number) => holds[number])));
  }
  return some;
}

/** @type {Field[]} The fields that a link can fix to one value. */
const EXACT_FIELDS = ["test", "suite", "device", "code", "kind", "unmet", "cause", "op", "type", "size"];

/** The results that a state chooses. @param {State} state */
function chosenBy(state) {
  const fields = EXACT_FIELDS.filter((field) => state[field]);
  return searchIn(results.filter((result) => fields.every((field) => result[field] === state[field])), state.search ?? "");
}
