// All about one kernel, which the reader sees on opening its row.

/**
 * @param {string} title
 * @param {Child[]} content
 */
function panel(title, ...content) {
  return html("section", { class: "panel" }, html("h4", {}, title), ...content);
}

/** @param {Kernel} kernel */
function peaksPanel(kernel) {
  const units = [["Memory", "memory"], ["Vector units", "vector"], ["Matrix units", "matrix"]];
  return panel("Share of each unit's peak",
    html("div", { class: "meters" }, ...units.flatMap(([name, style], i) => [
      html("span", {}, name),
      bar(kernel.peaks[i] ?? 0, style, html("span", { class: "tick", style: `left: ${report.busyPercent}%` })),
      kernel.peaks[i] === null ? html("span", { class: "faint" }, "not known") : html("b", {}, kernel.peakTexts[i]),
    ])),
    remark(`A unit past the ${report.busyPercent}% mark is the bottleneck.`),
    kernel.peakTexts[0].startsWith(">") && remark("Only the reads or only the writes were measured."));
}

/** @param {Kernel} kernel */
function occupancyPanel({ cap, launch }) {
  const [onCap, onLaunch] = launch.map((place) => report.sentences[place]);
  return panel("Cap on occupancy",
    cap && html("p", {},
      html("span", { class: "slots", "aria-hidden": "true" },
        ...Array.from({ length: cap[1] }, (_, i) => html("span", { class: i < cap[0] ? "taken" : "" }))),
      html("b", {}, `${cap[0]} of ${cap[1]} waves`)),
    html("p", {}, onCap || "Not known: the results lack the kernel's registers, or its GPU."),
    remark(onLaunch));
}

/**
 * @param {string} name
 * @param {Spread} spread
 * @param {number} longest
 * @param {string} style
 */
function spreadRow(name, { ns, median, range }, longest, style) {
  const [least, lower, middle, upper, most] = ns.map((time) => 100 * time / longest);
  const stretch = (/** @type {string} */ part, /** @type {number} */ from, /** @type {number} */ to) =>
    html("span", { class: part, style: `left: ${from}%; width: ${to - from}%` });
  return html("div", {},
    html("p", {}, `${name}: `, html("b", {}, median), range ? ` at the median, ${range}` : " in its one call"),
    html("div", { class: `spread ${style}`, "aria-hidden": "true" },
      stretch("reach", 0, middle), stretch("whisker", least, most),
      stretch("box", lower, upper), stretch("median", middle, middle)));
}

/** @param {Kernel} kernel */
function callsPanel({ spread, oldSpread, change }) {
  if (!spread) return panel("Time of a call", html("p", {}, "The results have no times."));
  const longest = Math.max(spread.ns[4], oldSpread?.ns[4] ?? 0);
  return panel("Time of a call",
    spreadRow(oldSpread ? "Now" : "Measured", spread, longest, "now"),
    oldSpread && spreadRow("Baseline", oldSpread, longest, "old"),
    remark(spread.range && "The scale starts at 0. The box holds the middle half of the calls."),
    ...(change?.remarks ?? []).map((place) => remark(report.sentences[place])));
}

/**
 * @param {Kernel} kernel
 * @param {Run} run
 */
function rooflinePanel(kernel, run) {
  return kernel.point && run.roofline.bandwidth
    ? html("section", { class: "panel wide roofline" }, rooflineChart(run.roofline, [kernel], 0),
      html("div", {}, html("h4", {}, "Roofline"), html("p", {}, pointText(kernel.point)),
        remark(kernel.oldPoint ? `In the baseline (the ring): ${pointText(kernel.oldPoint)}` : "")))
    : null;
}

/** @param {string} text */
function doubtText(text) {
  return html("p", { class: "doubt" }, html("b", {}, "In doubt: "), text);
}

/**
 * @param {Kernel} kernel
 * @param {Run} run
 * @param {number[]} places Of its columns.
 */
function metricsTable(kernel, run, places) {
  const [now, before, changes] =
    [kernel.values?.now, kernel.values?.before, kernel.values?.changes].map((joined) => joined?.split("|"));
  const rows = places.map((i) => {
    const { name, unit, meaning, formula, isTotal } = run.columns[i];
    const doubts = (kernel.doubts ?? []).filter((doubt) => doubt.columns.includes(i));
    const old = [before?.[i] && `was ${before[i]}`, changes?.[i]].filter(Boolean).join(" · ");
    return html("tr", { class: doubts.length > 0 ? "doubted" : "" },
      html("th", { scope: "row" }, html("code", {}, name)),
      html("td", { class: "value" }, html("b", {}, now?.[i]), ` ${unit}`,
        isTotal && kernel.calls > 1 && html("small", { class: "faint" }, `in ${counted(kernel.calls, "call")}`),
        old && html("small", {}, old)),
      html("td", { class: "about" }, meaning, formula && html("code", { class: "faint" }, formula),
        ...doubts.map(({ brief }) => doubtText(report.sentences[brief]))));
  });
  return html("table", { class: "metrics" }, html("tbody", {}, ...rows));
}

/**
 * @param {Kernel} kernel
 * @param {Run} run
 */
function metricGroups(kernel, run) {
  const columns = run.columns.slice(0, valueCount(kernel));
  /** @type {Map<string, number[]>} */
  const bySubject = new Map();
  for (const [i, { subject }] of columns.entries()) bySubject.set(subject, [...bySubject.get(subject) ?? [], i]);
  const onSums = "A counter without a formula is summed over all its instances; a clock, over all XCCs.";
  const hasFew = columns.length <= 20;
  const groups = [...bySubject].map(([subject, places]) => {
    const isDoubted = kernel.doubts?.some((doubt) => doubt.columns.some((i) => places.includes(i)));
    return folded({ class: "group", ...openIf(hasFew || isDoubted || columns[places[0]].isMetric) },
      [html("h4", {}, subject), html("span", { class: "faint" }, ` (${places.length})`)],
      () => [metricsTable(kernel, run, places), !columns[places[0]].isMetric && remark(onSums)]);
  });
  return [...run.marks.map(remark), ...groups];
}

/** @param {Kernel} kernel */
function heatMapGroup({ maps }) {
  return maps && folded({ class: "group", open: "" }, [html("h4", {}, "Counters by instance")], () => [
    remark("Each cell is one copy of the hardware. Its colour goes from pale at 0 to full at the highest total."),
    html("div", { class: "panels" }, ...maps.map(heatMapFigure))]);
}

/**
 * @param {Kernel} kernel
 * @param {Run} run
 */
function kernelView(kernel, run) {
  return html("div", { class: "view" },
    kernel.label && html("p", {}, html("code", { class: "whole-name" }, kernel.name)),
    ...(kernel.doubts ?? []).filter((doubt) => !doubt.isMild).map(({ text }) => doubtText(report.sentences[text])),
    html("div", { class: "panels" },
      peaksPanel(kernel), occupancyPanel(kernel), callsPanel(kernel), rooflinePanel(kernel, run)),
    ...metricGroups(kernel, run), heatMapGroup(kernel),
    kernel.isCut && remark("Its other values and heat maps are left out, to keep this page small."));
}
