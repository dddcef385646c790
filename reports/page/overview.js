// @ts-check
// The first view: the causes of failures, the claims that are broken, and what each device lacks.

const OPEN_CAUSES = 8;
const MOST_CAUSES = 1000;

/** @param {Cause} cause */
function causeView({ cause, device, code, kind, count, example }) {
  const [result] = chosenBy({ test: example, device });
  const { repro, reason } = detailsOf(result);
  return el("div", { className: "cause-details" }, [
    el("pre", { className: "message" }, [result.message.slice(0, 1000) || kind || code]),
    el("p", {}, [
      "The simplest is ", resultsLink({ test: example, device }, breakable(example)), ". ",
      ...(count > 1 ? [resultsLink({ cause, device, code }, [`See all ${numeral(count)}.`])] : []),
    ]),
    ...(reason ? [remark(reason)] : []),
    ...(repro ? [commandView(repro)] : []),
  ]);
}

/** @param {Cause[]} causes @param {boolean} openFirst */
function causeList(causes, openFirst) {
  const items = causes.slice(0, MOST_CAUSES).map((cause, i) => disclosure("cause", openFirst && i === 0, [
    badge(cause.code), el("span", { className: "name" }, breakable(cause.cause)),
    span("muted", plural(cause.count, "test")), span("muted", cause.device),
  ], () => causeView(cause)));
  const rest = items.splice(OPEN_CAUSES);
  if (causes.length > MOST_CAUSES) rest.push(folded("Further causes", [remark("The view Results has every failure.")]));
  return rest.length ? [...items, folded(plural(causes.length - OPEN_CAUSES, "more cause"), rest)] : items;
}

function causesSection() {
  const expected = data.run.causes.filter(({ code }) => code === "XFAIL");
  const failing = data.run.causes.filter(({ code }) => code !== "XFAIL");
  /** @type {Child[]} */
  const children = failing.length ? causeList(failing, true) : [remark("No test failed unexpectedly.")];
  if (expected.length) children.push(el("h3", {}, [`${plural(expected.length, "cause")} of expected failures`]), ...causeList(expected, false));
  return section(failing.length ? `${plural(failing.length, "cause")} of failure` : "Causes of failure", children);
}

/** @param {string} id */
function claimsSummary(id) {
  const column = data.run.claims.devices.indexOf(id);
  if (column < 0) return [];
  /** @param {string} status */
  const named = (status) => data.run.claims.rows.filter(({ cells }) => cells[column]?.status === status).map(({ name }) => name);
  const counts = STATUSES.map((status) =>
    link({ view: "claims", device: id, status }, [el("b", {}, [numeral(named(status).length)]), ` ${status}`], { className: `count ${status}` }));
  return [
    el("p", { className: "counts" }, ["Claims:", ...counts]),
    el("p", { className: "chips" }, named("broken").map((name) => span("chip broken", name))),
  ];
}

/** @param {string} id @param {Result[]} ofDevice */
function lacksView(id, ofDevice) {
  const skipped = ofDevice.filter(({ code }) => code === "UNSUPPORTED");
  const groups = [...groupBy(skipped, "unmet")].sort(([, a], [, b]) => b.length - a.length);
  const items = groups.map(([unmet, tests]) => el("li", {}, [
    resultsLink({ device: id, code: "UNSUPPORTED", unmet }, breakable(unmet || "other reasons")), " ", span("muted", plural(tests.length, "test"))]));
  return items.length ? [folded(`What it lacks for ${plural(skipped.length, "test")}`, [el("ul", {}, items)])] : [];
}

/** @param {Device} device @param {Result[]} ofDevice */
function deviceCard({ id, name, driver, library, features }, ofDevice) {
  return el("article", { className: "device-card" }, [
    el("h3", {}, [id]), remark(name), remark(driver), ...claimsSummary(id), ...lacksView(id, ofDevice),
    folded("Features and library", [el("p", { className: "chips" }, features.map((feature) => span("chip", feature))), el("code", {}, [library])]),
  ]);
}

function suitesTable() {
  const rows = [...groupBy(results, "suite")].sort(([a], [b]) => naturally(a, b)).map(([suite, ofSuite]) => {
    const byDevice = groupBy(ofSuite, "device");
    const cells = devices.map(({ id }) => {
      const tally = tallyOf(byDevice.get(id) ?? []);
      return byDevice.has(id) ? [barView(tally), el("p", { className: "counts" }, countLinks(tally, { suite, device: id }))] : [];
    });
    return { head: breakable(suite), cells };
  });
  return deviceTable("suite", devices.map(({ id }) => id), rows);
}

function overviewView() {
  const byDevice = groupBy(results, "device");
  return [
    causesSection(),
    section("Devices and their claims", [el("div", { className: "cards" }, devices.map((device) => deviceCard(device, byDevice.get(device.id) ?? [])))]),
    section("Suites", [suitesTable(), ...data.run.notes.map(({ title, body }) => folded(title, [el("pre", {}, [body])]))]),
  ];
}
