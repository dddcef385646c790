// @ts-check
// The parts that views are made of. Text from a run only ever becomes a text node.

/**
 * What is shown. It is kept in the address, so that any view can be linked to and Back works.
 * @typedef {Partial<Record<Field | "view" | "search" | "page" | "axis" | "status", string>>} State
 * @typedef {Node | string} Child
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
function el(tag, properties = {}, children = []) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  for (const child of children) element.append(child);
  return element;
}

/** @param {string} className @param {string} text */
const span = (className, text) => el("span", { className }, [text]);

/** @param {string} code */
const badge = (code) => el("span", { className: `badge ${code}`, title: MEANINGS[code] ?? "" }, [code]);

/** @param {string} title @param {Child[]} children */
const section = (title, children) => el("section", {}, [el("h2", {}, [title]), ...children]);

/** @param {string} title @param {Child[]} children */
const folded = (title, children) => el("details", { className: "folded" }, [el("summary", {}, [title]), ...children]);

/** @param {string} text */
const remark = (text) => el("p", { className: "muted" }, [text]);

const numeral = new Intl.NumberFormat("en").format;
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

/** @param {number} count @param {string} noun */
const plural = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Tally} tally */
const codesIn = (tally) => CODES.filter((code) => tally[code]);

/** @param {State} state */
const addressOf = (state) => "#" + new URLSearchParams(Object.entries(state).filter(([, value]) => value));

/** @param {State} state @param {Child[]} children @param {Partial<HTMLAnchorElement>} properties */
const link = (state, children, properties = {}) => el("a", { href: addressOf(state), ...properties }, children);

/** @param {State} filters @param {Child[]} children @param {Partial<HTMLAnchorElement>} properties */
const resultsLink = (filters, children, properties = {}) => link({ ...filters, view: "results" }, children, properties);

/** Lets a long name break after its separators, and not inside a word. @param {string} name */
const breakable = (name) => name.split(/(?<=[/_])/).flatMap((part) => [part, el("wbr")]);

/** A count for each verdict, which leads to those results. @param {Tally} tally @param {State} filters */
const countLinks = (tally, filters) => codesIn(tally).map((code) =>
  resultsLink({ ...filters, code }, [el("b", {}, [numeral(tally[code])]), ` ${code}`], { className: `count ${code}`, title: MEANINGS[code] }));

/** @param {Tally} tally */
function barView(tally) {
  return el("span", { className: "bar" }, codesIn(tally).map((code) => {
    const part = el("i", { className: code });
    part.style.flexGrow = String(tally[code]);
    return part;
  }));
}

/**
 * A menu for one part of the state. With an empty value among the values, it can be left open.
 * @param {State} state @param {keyof State} name @param {string} label @param {string[]} values
 */
function menu(state, name, label, values) {
  const options = values.map((value) => new Option(value || "all", value, false, value === (state[name] ?? "")));
  const select = el("select", { id: name }, options);
  select.onchange = () => (location.hash = addressOf({ ...state, page: "", [name]: select.value }));
  return el("label", {}, [label, select]);
}

/** @param {State} state @param {Result[]} some @param {Field} field @param {string} label */
const filterMenu = (state, some, field, label) => menu(state, field, label, ["", ...valuesOf(some, field).filter(Boolean)]);

/** A command that can be focused, selected and copied. @param {string} command */
function commandView(command) {
  const code = el("code", { className: "command", tabIndex: 0 }, [command]);
  const select = () => getSelection()?.selectAllChildren(code);
  code.onfocus = select;
  const button = el("button", { type: "button", className: "copy", ariaLive: "polite" }, ["Copy"]);
  button.onclick = async () => {
    select();
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      button.textContent = "Press Ctrl-C";
    }
  };
  return el("span", { className: "copyable" }, [code, button]);
}

/**
 * A table with a column for each device. On a narrow screen each row becomes a card, and its cells name their devices.
 * @param {string} corner @param {string[]} ids @param {{head: Child[], cells: Child[][]}[]} rows
 */
function deviceTable(corner, ids, rows) {
  const heads = [corner, ...ids].map((name) => el("th", { scope: "col" }, [name]));
  const body = rows.map(({ head, cells }) => el("tr", {}, [el("th", { scope: "row" }, head), ...cells.map((children, i) => {
    const cell = el("td", {}, children.length ? [el("div", {}, children)] : []);
    cell.dataset.device = ids[i];
    return cell;
  })]));
  return el("div", { className: "scroll" }, [
    el("table", { className: "by-device" }, [el("thead", {}, [el("tr", {}, heads)]), el("tbody", {}, body)])]);
}
