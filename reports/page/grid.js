// @ts-check
// One suite's operations against its types or sub-group sizes, on every device.

/** Marks repeat what the colours say. @type {Record<string, string>} */
const MARKS = { FAIL: "×", TIMEOUT: "T", XPASS: "!", UNRESOLVED: "?", XFAIL: "x", FLAKYPASS: "~", PASS: "✓", UNSUPPORTED: "–" };
const PARTLY_SKIPPED = "◐";
const GRID_ROWS = 400;
const GRID_COLUMNS = 40;

/** @param {Result[]} cell Gravest first. @param {State} filters */
function cellView(cell, filters) {
  const { code } = cell[0];
  const tally = tallyOf(cell);
  const counts = codesIn(tally).map((other) => `${numeral(tally[other])} ${other}`).join(", ");
  const label = `${[filters.op, filters.type, filters.size].filter(Boolean).join(" ")}: ${counts}`;
  const mark = code === "PASS" && tally.UNSUPPORTED ? PARTLY_SKIPPED : MARKS[code];
  const className = code !== "PASS" && tally.PASS ? `cell ${code} partly` : `cell ${code}`;
  return resultsLink(filters, [mark], { className, title: label, ariaLabel: label, tabIndex: -1 });
}

/** A grid is one tab stop, and the arrow keys move inside it. @param {HTMLTableElement} table */
function useArrowKeys(table) {
  table.querySelector("a")?.setAttribute("tabindex", "0");
  /** @type {Record<string, [number, number] | undefined>} */
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  table.onkeydown = (event) => {
    const step = steps[event.key];
    const from = /** @type {HTMLElement} */ (event.target);
    if (!step || event.altKey) return;
    event.preventDefault();
    const [row, column] = [from.closest("tr")?.rowIndex ?? 0, from.closest("td")?.cellIndex ?? 0];
    for (let distance = 1; ; distance++) {
      const cell = table.rows[row + distance * step[0]]?.cells[column + distance * step[1]];
      if (!cell) return;
      const to = cell.querySelector("a");
      if (!to) continue;
      [from.tabIndex, to.tabIndex] = [-1, 0];
      return to.focus();
    }
  };
}

/** @param {Result[]} ofDevice @param {string[]} operations @param {"type" | "size"} axis @param {State} filters */
function deviceGrid(ofDevice, operations, axis, filters) {
  const allColumns = valuesOf(ofDevice, axis);
  const columns = allColumns.slice(0, GRID_COLUMNS);
  const byOperation = groupBy(ofDevice, "op");
  const rows = operations.map((op) => {
    const cells = groupBy(byOperation.get(op) ?? [], axis);
    return el("tr", {}, [el("th", { scope: "row" }, breakable(op)), ...columns.map((value) => {
      const cell = cells.get(value);
      return el("td", {}, cell ? [cellView(cell, { ...filters, op, [axis]: value })] : []);
    })]);
  });
  const head = el("tr", {}, [el("td"), ...columns.map((value) => el("th", { scope: "col" }, [span("", value || "none")]))]);
  const cut = allColumns.length > columns.length ? `, ${columns.length} of ${numeral(allColumns.length)} columns` : "";
  const table = el("table", { className: "grid" }, [el("caption", {}, [filters.device + cut]), el("thead", {}, [head]), el("tbody", {}, rows)]);
  useArrowKeys(table);
  return el("div", { className: "scroll" }, [table]);
}

/** @param {State} given */
function gridView(given) {
  const named = results.filter(({ op }) => op);
  if (!named.length) return [section("Operations", [remark("No result names an operation.")])];
  const state = { ...given, suite: given.suite || named[0].suite };
  const [axis, other] = /** @type {("type" | "size")[]} */ (state.axis === "size" ? ["size", "type"] : ["type", "size"]);
  const ofSuite = named.filter(({ suite }) => suite === state.suite);
  const filters = { suite: state.suite, [other]: state[other] };
  const some = chosenBy({ ...filters, device: state.device }).filter(({ op }) => op);
  // Results come gravest first, and so do their groups.
  const operations = [...groupBy(some, "op").keys()];
  const byDevice = groupBy(some, "device");
  const grids = devices.filter(({ id }) => byDevice.has(id)).map(({ id }) =>
    deviceGrid(byDevice.get(id) ?? [], operations.slice(0, GRID_ROWS), axis, { ...filters, device: id }));
  const legend = codesIn(tallyOf(some)).map((code) => el("span", {}, [span(`cell ${code}`, MARKS[code]), code]));
  return [section("Operations", [
    el("div", { className: "filters" }, [
      menu({ ...state, type: "", size: "" }, "suite", "Suite", valuesOf(named, "suite")), menu(state, "axis", "Columns", ["type", "size"]),
      filterMenu(state, ofSuite, other, other === "size" ? "Sub-group size" : "Type"), filterMenu(state, named, "device", "Device")]),
    el("p", { id: "legend" }, [
      ...legend, el("span", {}, [span("cell PASS", PARTLY_SKIPPED), "some PASS and some UNSUPPORTED"]),
      el("span", {}, [span("cell FAIL partly", MARKS.FAIL), "a corner: the others PASS"])]),
    ...(operations.length > GRID_ROWS ? [remark(`These are the ${GRID_ROWS} gravest of ${numeral(operations.length)} operations.`)] : []),
    el("div", { id: "grids" }, grids),
  ])];
}
