// @ts-check
// Each function's worst error against its limit, on a logarithmic scale.

const LEAST_ULP = 0.25;
const MOST_ULP = 16384;
const PLOT_ROWS = 600;

/** @param {[worst: number, limit: number]} ulp */
function errorText([worst, limit]) {
  /** @param {number} value */
  const shown = (value) => (value < 1e6 ? threeDigits(value) : value.toExponential(1));
  return limit ? `${shown(worst)} of ${shown(limit)}` : shown(worst);
}

/** @param {number} ulps */
const positionOf = (ulps) => `${100 * Math.min(1, Math.max(0.01, Math.log(ulps / LEAST_ULP) / Math.log(MOST_ULP / LEAST_ULP)))}%`;

/** @param {Result} result @returns {[worst: number, limit: number]} */
const ulpOf = ({ row }) => row[4] ?? [0, 0];

/** @param {Result} result */
function errorBar(result) {
  const [worst, limit] = ulpOf(result);
  const [bar, mark] = [el("i", { className: "error" }), el("i", { className: "limit", hidden: !limit })];
  bar.style.width = positionOf(worst);
  mark.style.left = positionOf(limit);
  const { test, device, code } = result;
  return resultsLink({ test, device }, [el("span", { className: "track" }, [bar, mark]), span("", errorText([worst, limit]))],
    { className: `plot ${code}`, title: code });
}

/** @param {State} state */
function accuracyView(state) {
  const measured = results.filter(({ row }) => row[4]);
  const some = chosenBy({ suite: state.suite, type: state.type, device: state.device }).filter(({ row }) => row[4]);
  /** @param {Result[]} ofTest */
  const shareOfLimit = (ofTest) => Math.max(...ofTest.map(ulpOf).map(([worst, limit]) => (limit > 0.5 ? worst / limit : worst - 0.5)));
  const tests = [...groupBy(some, "test")].sort(([, a], [, b]) => shareOfLimit(b) - shareOfLimit(a));
  const ids = valuesOf(some, "device");
  const rows = tests.slice(0, PLOT_ROWS).map(([test, ofTest]) => ({
    head: breakable(test), cells: ids.map((id) => ofTest.filter(({ device }) => device === id).map(errorBar)),
  }));
  return [section("Worst error against the limit, in ULP", [
    remark(`A bar is a test's worst error, and the line is the limit for that input. The scale is logarithmic, from ${LEAST_ULP} to ` +
      `${numeral(MOST_ULP)} ULP. The errors that are greatest for their limits come first.`),
    el("div", { className: "filters" }, [
      filterMenu(state, measured, "suite", "Suite"), filterMenu(state, measured, "type", "Type"), filterMenu(state, measured, "device", "Device")]),
    rows.length ? deviceTable("test", ids, rows) : remark("No result has a measured error."),
    ...(tests.length > PLOT_ROWS ? [remark(`These are ${PLOT_ROWS} of ${numeral(tests.length)} tests. Choose a type to see others.`)] : []),
  ])];
}
