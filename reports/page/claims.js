// @ts-check
// What each device advertises, and whether it holds.

const STATUSES = ["broken", "verified", "untested"];

/** @param {Claim | null} claim @param {string} device @returns {Child[]} */
function claimCell(claim, device) {
  if (!claim) return [span("muted", "not claimed")];
  const tests = claim.failed ? `${numeral(claim.failed)} of ${plural(claim.failed + claim.passed, "test")}` : claim.passed ? plural(claim.passed, "test") : "";
  const parts = [span(`badge ${claim.status}`, claim.status), " ", claim.value ? `${numeral(claim.value)} ` : "", span("muted", tests)];
  const causes = claim.causes.map((cause) => el("li", {}, [resultsLink({ cause, device }, breakable(cause))]));
  return causes.length ? [...parts, folded(plural(causes.length, "cause"), [el("ul", {}, causes)])] : parts;
}

/** @param {State} state */
function claimsView(state) {
  const all = data.run.claims;
  const ids = all.devices.filter((id) => !state.device || id === state.device);
  /** @param {(Claim | null)[]} cells */
  const isBroken = (cells) => Number(cells.some((claim) => claim?.status === "broken"));
  const rows = all.rows
    .map(({ name, cells }) => ({ name, cells: ids.map((id) => cells[all.devices.indexOf(id)]) }))
    .filter(({ cells }) => cells.some((claim) => claim && (!state.status || claim.status === state.status)))
    .sort((a, b) => isBroken(b.cells) - isBroken(a.cells))
    .map(({ name, cells }) => ({ head: breakable(name), cells: cells.map((claim, i) => claimCell(claim, ids[i])) }));
  return [section("Claims", [
    remark("A claim is verified if tests that rely on it passed, and none failed because of it."),
    el("div", { className: "filters" }, [menu(state, "device", "Device", ["", ...all.devices]), menu(state, "status", "Status", ["", ...STATUSES])]),
    rows.length ? deviceTable("claim", ids, rows) : remark("No claim matches."),
  ])];
}
