// @ts-check
// Draws the view that the address names, and keeps the keyboard's place.

/** @type {Map<string, {label: string, draw: (state: State) => Node[]}>} */
const VIEWS = new Map([
  ["overview", { label: "Overview", draw: overviewView }],
  ["claims", { label: "Claims", draw: claimsView }],
  ["results", { label: "Results", draw: resultsView }],
  ["grid", { label: "Operations", draw: gridView }],
  ["accuracy", { label: "Accuracy", draw: accuracyView }],
]);

function drawHeader() {
  const verdict = data.run.failed ? "failed" : "succeeded";
  document.title = `Conformance run ${verdict}`;
  byId("verdict").append(span(`badge ${data.run.failed ? "FAIL" : "PASS"}`, verdict));
  byId("facts").append(data.run.facts.join(" · "));
  byId("totals").append(...countLinks(tallyOf(results), {}));
  byId("stopped").hidden = !data.run.stopped;
  byId("stopped").append(`The run did not finish: ${data.run.stopped}`);
}

function drawView() {
  /** @type {State} */
  const state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!VIEWS.has(state.view ?? "")) state.view = data.run.firstView;
  byId("views").replaceChildren(...[...VIEWS].map(([view, { label }]) =>
    link({ view }, [label], { ariaCurrent: view === state.view ? "page" : null })));
  byId("view").replaceChildren(...(VIEWS.get(state.view ?? "")?.draw(state) ?? []));
}

window.onhashchange = () => {
  const before = document.activeElement;
  const caret = before instanceof HTMLInputElement ? before.selectionStart : null;
  drawView();
  const after = document.getElementById(before?.id || "view") ?? byId("view");
  after.focus({ preventScroll: true });
  if (after instanceof HTMLInputElement) after.setSelectionRange(caret, caret);
  if (after === byId("view")) window.scrollTo(0, 0);
};

drawHeader();
drawView();
