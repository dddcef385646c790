// @ts-check
// The list of results, and all that one result holds.

const PAGE_SIZE = 50;

/** Lanes wrap like words, in strips that each carry their labels. @param {Lane[]} lanes */
function lanesView(lanes) {
  /** @type {("input" | "expected" | "actual")[]} */
  const fields = lanes.some((lane) => lane.input) ? ["input", "expected", "actual"] : ["expected", "actual"];
  const widest = Math.max(2, ...lanes.flatMap((lane) => fields.map((field) => lane[field].length)));
  const perStrip = widest <= 3 ? 16 : widest <= 9 ? 8 : widest <= 20 ? 4 : 2;
  const strips = [];
  for (let first = 0; first < lanes.length; first += perStrip) {
    const strip = lanes.slice(first, first + perStrip);
    /** @param {string} label @param {(lane: Lane) => string} value */
    const row = (label, value) => el("tr", { className: label }, [
      el("th", { scope: "row" }, [label]), ...strip.map((lane) => el("td", { className: lane.wrong ? "wrong" : "" }, [value(lane)]))]);
    strips.push(el("tbody", {}, [
      row("lane", (lane) => (lane.wrong ? "× " : "") + lane.index), ...fields.map((field) => row(field, (lane) => lane[field]))]));
  }
  return el("div", { className: "lanes scroll" }, [el("table", {}, strips)]);
}

/** @param {number} microseconds */
function duration(microseconds) {
  if (microseconds < 1e3) return `${microseconds} µs`;
  return microseconds < 1e6 ? `${threeDigits(microseconds / 1e3)} ms` : `${threeDigits(microseconds / 1e6)} s`;
}

/** @param {Result} result */
function detailsView(result) {
  const { test, device, cause } = result;
  const details = detailsOf(result);
  const view = el("div", { className: "details" });
  if (result.message) view.append(el("pre", { className: "message" }, [result.message]));
  for (const { name, message, lanes } of details.failures) {
    if (!result.message.includes(message)) view.append(el("pre", { className: "message" }, [name ? `${name}: ${message}` : message]));
    if (lanes.length) view.append(lanesView(lanes));
  }
  /** @param {string} text */
  const block = (text) => text && el("pre", {}, [text]);
  const isWebAddress = /^https?:\/\/\S+$/.test(details.tracker);
  /** @type {[string, Child | undefined][]} */
  const facts = [
    ["Cause", cause && resultsLink({ cause, device }, breakable(cause))],
    ["Failed cases", details.failures.map((failure) => failure.name).filter(Boolean).join(", ")],
    ["Backtrace", block(details.backtrace)], ["At", details.location], ["Steps", block(details.steps)],
    ["Needs", result.unmet], ["Expectation", details.reason],
    ["Tracker", isWebAddress ? el("a", { href: details.tracker, rel: "noreferrer" }, [details.tracker]) : details.tracker],
    ["Specification", details.spec], ["Parameters", details.params.join(", ")],
    ["Worst error", details.ulp && `${errorText(details.ulp)} ULP`],
    ["Time", details.microseconds ? duration(details.microseconds) : ""], ["Attempts", details.attempts],
    ["Rerun", details.rerun && commandView(details.rerun)], ["Reproducer", details.repro && commandView(details.repro)],
    ["Output", block(details.output)],
    ["Link", resultsLink({ test, device }, ["This result alone"], { className: "permalink" })],
  ];
  view.append(el("dl", {}, facts.flatMap(([name, value]) => (value ? [el("dt", {}, [name]), el("dd", {}, [value])] : []))));
  return view;
}

/**
 * A row whose contents are built when it is first opened.
 * @param {string} className @param {boolean} open @param {Child[]} heading @param {() => Node} contents
 */
function disclosure(className, open, heading, contents) {
  const summary = el("summary", {}, heading);
  const view = el("details", { className: `row ${className}`, open }, [summary]);
  const fill = () => void (view.children.length === 1 && view.append(contents()));
  summary.onclick = fill;
  if (open) fill();
  return view;
}

/** @param {Result} result @param {boolean} open */
const resultView = (result, open) => disclosure("result", open, [
  badge(result.code), el("span", { className: "name" }, breakable(result.test)), span("muted", result.kind), span("muted", result.device),
  span("why muted", result.message.slice(0, 300)),
], () => detailsView(result));

/** @param {State} state */
function searchBox(state) {
  const box = el("input", { id: "search", type: "search", value: state.search ?? "", autocomplete: "off" });
  let pause = 0;
  box.oninput = () => {
    clearTimeout(pause);
    pause = setTimeout(() => {
      const address = addressOf({ ...state, page: "", search: box.value });
      // One search is one step of the history, however it was typed.
      if (state.search) location.replace(address);
      else location.hash = address;
    }, 150);
  };
  return el("label", { className: "search" }, ["Search ids, messages and sub-cases", box]);
}

/** @param {State} state @param {Tally} tally */
function chipsView(state, tally) {
  const codes = CODES.filter((code) => tally[code] || code === state.code).map((code) => {
    const isChosen = code === state.code;
    return link({ ...state, page: "", code: isChosen ? "" : code }, [`${code} ${numeral(tally[code])}`],
      { id: `chip-${code}`, className: `chip ${code}`, title: MEANINGS[code], ariaCurrent: String(isChosen) });
  });
  /** @type {Field[]} */
  const withoutMenu = ["test", "cause", "unmet", "op", "type", "size"];
  const others = withoutMenu.filter((field) => state[field]).map((field) =>
    link({ ...state, page: "", [field]: "" }, [`${field}: ${state[field]} ×`], { className: "chip", title: "Remove this filter" }));
  return el("p", { className: "chips" }, [...codes, ...others, resultsLink({}, ["Clear all"], { id: "clear" })]);
}

/** @param {State} state */
function resultsView(state) {
  const ofAnyCode = chosenBy({ ...state, code: "" });
  const listed = ofAnyCode.filter(({ code }) => !state.code || code === state.code);
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_SIZE));
  const page = Math.min(Math.max(parseInt(state.page ?? "", 10) || 1, 1), pages);
  const rows = listed.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    .map((result, i) => resultView(result, i === 0 && (result.kind !== "" || listed.length === 1)));
  /** @param {string} label @param {number} to */
  const turn = (label, to) => (to < 1 || to > pages ? span("muted", label) : link({ ...state, page: String(to) }, [label]));
  return [section("Results", [
    el("div", { className: "filters", role: "search" }, [
      searchBox(state), filterMenu(state, results, "suite", "Suite"), filterMenu(state, results, "device", "Device"),
      filterMenu(state, results, "kind", "Kind of failure")]),
    chipsView(state, tallyOf(ofAnyCode)),
    el("p", { id: "count", className: "muted", role: "status" }, [`${numeral(listed.length)} of ${numeral(results.length)}`]),
    el("div", { id: "list" }, rows.length ? rows : [remark("No result matches.")]),
    el("nav", { id: "pager", ariaLabel: "Pages", hidden: pages === 1 },
      [turn("Previous", page - 1), `Page ${numeral(page)} of ${numeral(pages)}`, turn("Next", page + 1)]),
  ])];
}
