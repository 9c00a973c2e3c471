// The data, and the few ways in which the other scripts make elements. Text enters the page only
// through `append` and attributes, so it is never read as markup.

/** @type {ReportData} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} text */
function remark(text) {
  return text ? html("p", { class: "faint" }, text) : null;
}

/**
 * A part that is made only when the reader opens it.
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} summary
 * @param {() => Child[]} makeContent
 */
function folded(attributes, summary, makeContent) {
  const details = html("details", attributes, html("summary", {}, ...summary));
  const fill = () => {
    if (details.open && details.children.length === 1) filled(details, {}, makeContent());
  };
  details.addEventListener("toggle", fill);
  fill();
  return details;
}

/**
 * @param {boolean} isOpen
 * @returns {Record<string, string>}
 */
function openIf(isOpen) {
  return isOpen ? { open: "" } : {};
}

/**
 * Opens it at once; the browser's own event would come too late for a print.
 * @param {HTMLDetailsElement} details
 */
function unfold(details) {
  details.open = true;
  details.dispatchEvent(new Event("toggle"));
}

/** @param {string[][]} rows The first is the heading. */
function plainTable([heading, ...rows]) {
  return html("table", { class: "plain" },
    html("thead", {}, html("tr", {}, ...heading.map((text) => html("th", { scope: "col" }, text)))),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map((text) => html("td", {}, text))))));
}

/**
 * @param {number} percent
 * @param {string} style
 * @param {Child[]} marks
 */
function bar(percent, style, ...marks) {
  return html("span", { class: "bar", "aria-hidden": "true" },
    html("span", { class: `fill ${style}`, style: `width: ${Math.max(0, Math.min(percent, 100))}%` }),
    ...marks);
}

/** @param {number} share */
function percentText(share) {
  return share > 0 && share < 0.95 ? `${share < 0.05 ? "<0.1" : share.toFixed(1)}%` : `${share.toFixed(0)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Kernel} kernel */
function labelOf(kernel) {
  return kernel.label ?? kernel.name;
}

/**
 * How many of the run's columns the page has for it.
 * @param {Kernel} kernel
 */
function valueCount({ values }) {
  return values?.now.split("|").length ?? 0;
}

/** @type {Record<Limit, string>} */
const limitNames = {
  memory: "Bound by memory",
  vector: "Bound by the vector units",
  matrix: "Bound by the matrix units",
  workgroups: "Too few workgroups",
  occupancy: "Occupancy is capped",
  none: `No unit reaches ${report.busyPercent}% of its peak`,
  unknown: "No verdict",
};
