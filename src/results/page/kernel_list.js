// A run's kernels, with search and sorting. Only some rows exist at a time, which keeps it quick.

const rowsAtOnce = 25;

/**
 * @typedef {object} Order
 * @property {string} key As for --sort.
 * @property {string} name
 * @property {((kernel: Kernel) => number | null | undefined) | null} valueOf Null to sort by name.
 * @property {(kernel: Kernel) => string} [textOf] For a value that the row does not show anyway.
 * @property {number} [column] Its place, if it is a column.
 */

/** @param {string} text As the library writes a value: "~268.4M", or "-". */
function numberIn(text) {
  const [, digits, prefix] = /^[~*?]*(-?[\d.]+(?:e[-+]\d+)?)([MGTP]?)$/.exec(text) ?? [];
  return digits ? Number(digits) * (prefix ? 1000 ** ("MGTP".indexOf(prefix) + 2) : 1) : null;
}

/**
 * @param {Run} run
 * @returns {Order[]}
 */
function ordersOf(run) {
  /** @type {Order[]} */
  const orders = [
    { key: "time", name: "time", valueOf: (kernel) => kernel.ns },
    { key: "calls", name: "calls", valueOf: (kernel) => kernel.calls },
    { key: "name", name: "name", valueOf: null },
  ];
  if (run.baseline) orders.push({ key: "change", name: "change", valueOf: (kernel) => kernel.change?.percent });
  for (const [i, key] of ["memory", "vector", "matrix"].entries()) {
    orders.push({ key, name: `share of the ${key} peak`, valueOf: (kernel) => kernel.peaks[i],
      textOf: (kernel) => kernel.peakTexts[i] });
  }
  for (const [i, { name, unit }] of run.columns.entries()) {
    const textOf = (/** @type {Kernel} */ kernel) => kernel.values?.now.split("|", i + 1)[i] ?? "-";
    orders.push({ key: name, name, valueOf: (kernel) => numberIn(textOf(kernel)),
      textOf: (kernel) => `${textOf(kernel)} ${unit}`, column: i });
  }
  return orders.filter(({ valueOf }) => !valueOf || run.kernels.some((kernel) => typeof valueOf(kernel) === "number"));
}

/**
 * Numbers from the largest, and names from A. A kernel without the value is last either way.
 * @param {Kernel[]} kernels
 * @param {Order} order
 * @param {boolean} isReversed
 */
function sorted(kernels, { valueOf }, isReversed) {
  const sign = isReversed ? -1 : 1;
  if (!valueOf) {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return [...kernels].sort((a, b) => sign * compare(labelOf(a), labelOf(b)));
  }
  const keyed = kernels.map((kernel) => ({ kernel, value: sign * (valueOf(kernel) ?? -sign * Number.MAX_VALUE) }));
  return keyed.sort((a, b) => b.value - a.value).map(({ kernel }) => kernel);
}

/**
 * Its first words, which name the limit, stand out.
 * @param {Kernel} kernel
 */
function verdictLine(kernel) {
  const text = report.sentences[kernel.verdict];
  const end = text.search(/[:,]/);
  return html("span", { class: "verdict" }, html("b", {}, text.slice(0, end)), text.slice(end));
}

/** @param {Kernel} kernel */
function doubtBadge({ doubts }) {
  return doubts?.some(({ isMild }) => !isMild) && html("span", { class: "badge doubted" }, "values in doubt");
}

/**
 * @param {Kernel} kernel
 * @param {Run} run
 * @param {Order} order
 */
function kernelRow(kernel, run, order) {
  const { change, spread } = kernel;
  const calls = counted(kernel.calls, "call") + (spread && kernel.calls > 1 ? `, median ${spread.median.replace(" ", "\u00a0")}` : "");
  const caveats = change && (change.direction !== "same" || Math.abs(change.percent) >= 10) ? change.remarks : [];
  return folded({ class: "kernel" }, [
    html("code", { class: "name" }, labelOf(kernel)),
    html("span", { class: "time" },
      kernel.share !== null && bar(kernel.share, kernel.limit),
      kernel.share !== null && html("b", {}, percentText(kernel.share)),
      html("span", { class: "faint" }, kernel.ns > 0 ? `${kernel.time} in ${calls}` : calls)),
    html("span", { class: "words" },
      change && html("span", { class: `badge ${change.direction}` }, change.text),
      kernel.isNew && html("span", { class: "badge" }, "new"),
      doubtBadge(kernel),
      order.textOf && html("span", { class: "badge" }, `${order.name}: ${order.textOf(kernel)}`),
      verdictLine(kernel),
      ...[...kernel.facts, ...caveats].map((place) => html("span", { class: "fact" }, report.sentences[place]))),
  ], () => [kernelView(kernel, run)]);
}

/** @param {Run} run */
function kernelList(run) {
  const orders = ordersOf(run);
  const search = html("input", { type: "search", placeholder: "Part of a name, or of a verdict" });
  const choice = html("select", {}, ...orders.map(({ name }) => html("option", {}, name)));
  choice.selectedIndex = Math.max(0, orders.findIndex(({ key }) => key === report.sortKey));
  const reverse = html("input", { type: "checkbox" });
  const rows = html("div", {});
  const warning = html("p", { class: "doubt", role: "alert" });
  const status = html("span", { role: "status", class: "faint" });
  const more = html("button", { type: "button" }, "Show more");
  const searched = new Map(run.kernels.map((kernel) =>
    [kernel, [kernel.name, kernel.change?.direction,
      ...[kernel.verdict, ...kernel.facts].map((i) => report.sentences[i])].join(" ").toLowerCase()]));
  let found = run.kernels;

  const addRows = (/** @type {number} */ count) => {
    const start = rows.children.length;
    const order = orders[choice.selectedIndex];
    rows.append(...found.slice(start, start + count).map((kernel) => kernelRow(kernel, run, order)));
    const shown = rows.children.length;
    more.hidden = shown === found.length;
    status.textContent = shown === run.kernels.length ? ""
      : `Showing ${shown} of ${counted(found.length, search.value ? "matching kernel" : "kernel")}. `;
  };
  const update = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const matching = run.kernels.filter((kernel) => words.every((word) => searched.get(kernel)?.includes(word)));
    found = sorted(matching, orders[choice.selectedIndex], reverse.checked);
    const { column } = orders[choice.selectedIndex];
    const lacking = column === undefined ? 0 : matching.filter((kernel) => valueCount(kernel) <= column).length;
    warning.textContent = lacking === 0 ? "" : `This order is incomplete: to keep the page small, it lacks this value for
      ${counted(lacking, "short kernel")}, which come last. One of those may have a higher one.`.replace(/\s+/g, " ");
    rows.replaceChildren();
    addRows(rowsAtOnce);
  };
  search.addEventListener("input", update);
  for (const control of [choice, reverse]) control.addEventListener("change", update);
  more.addEventListener("click", () => {
    const first = rows.children.length;
    addRows(8 * rowsAtOnce);
    rows.children[first].querySelector("summary")?.focus();
  });
  update();

  return html("div", { class: "kernels" },
    html("div", { class: "controls" },
      html("h3", {}, "Kernels ", html("small", { class: "faint" }, "Open one for its details")),
      run.kernels.length > 1 && html("div", {},
        html("label", {}, "Search ", search), html("label", {}, "Sort by ", choice),
        html("label", {}, reverse, " Reverse"))),
    warning, rows, html("p", {}, status, more));
}
