// Puts the page together: what is to be known of the results, and then each run.

const numberedKernels = 10;

function notesSection() {
  if (report.notes.length === 0) return null;
  const isSerious = report.notes.some(({ severity }) => severity !== "note");
  const counts = ["error", "warning", "note"].flatMap((severity) => {
    const count = report.notes.filter((note) => note.severity === severity).length;
    return count > 0 ? [counted(count, severity)] : [];
  });
  const isOpen = report.notes.length <= 2
    && report.notes.some(({ severity, isOnValues }) => severity !== "note" && !isOnValues);
  return folded({ class: isSerious ? "notes serious" : "notes", ...openIf(isOpen) },
    [html("b", {}, `${counts.join(", ")} on these results`)],
    () => report.notes.map(({ severity, about, text }) =>
      html("p", {}, html("b", {}, about ? `${severity} on ${about}: ` : `${severity}: `), text)));
}

/** @param {Run} run */
function byTime(run) {
  return [...run.kernels].sort((a, b) => b.ns - a.ns);
}

/** @param {Run} run */
function answerSection(run) {
  const [slowest] = byTime(run);
  if (!slowest || slowest.share === null) return remark(`${report.selection} ${run.baseline}`.trim());
  return html("div", { class: "answer" },
    html("p", { class: "lead" }, html("code", {}, labelOf(slowest)),
      ` takes the most time: ${percentText(slowest.share)}. `, verdictLine(slowest),
      doubtBadge(slowest)),
    report.selection && html("p", {}, html("b", {}, report.selection)),
    ...slowest.facts.map((place) => html("p", { class: "fact" }, report.sentences[place])),
    run.baseline && html("p", {}, [run.baseline, ...run.largestChanges].join(" ")),
    html("div", { class: "stack", "aria-hidden": "true" },
      ...run.timeByLimit.map(({ limit, share }) => html("span", { class: limit, style: `width: ${share}%` }))),
    html("ul", { class: "key", "aria-label": "The time by verdict" }, ...run.timeByLimit.map(({ limit, share }) =>
      html("li", {}, html("span", { class: `swatch ${limit}` }), `${limitNames[limit]}: ${percentText(share)} of the time`))));
}

/** @param {Run} run */
function rooflineSection(run) {
  if (!run.roofline.bandwidth) return [remark(run.roofline.text)];
  const kernels = byTime(run).filter((kernel) => kernel.point);
  const first = kernels.slice(0, numberedKernels);
  return [html("h3", {}, "Roofline"),
    html("div", { class: "roofline" }, rooflineChart(run.roofline, kernels, numberedKernels),
      html("ol", {}, ...first.map((kernel) => html("li", {}, html("code", {}, labelOf(kernel)), kernel.point && remark(pointText(kernel.point)))))),
    remark([run.roofline.text,
      first.some((kernel) => kernel.oldPoint) ? "A ring is a numbered kernel in the baseline." : "",
      kernels.length > first.length ? `The ${first.length} longest kernels have numbers; each other one has its roofline in its row.` : "",
    ].join(" "))];
}

/** @param {Activity} activity */
function activitySection({ charts, microseconds, rccl, remarks }) {
  return [
    charts.length > 0 && html("h3", {}, "Over time"),
    html("div", { class: "panels" }, ...charts.map((one) => seriesFigure(one, microseconds))),
    ...(rccl.length > 0 ? [html("h3", {}, "RCCL"), plainTable(rccl)] : []),
    ...remarks.map(remark)];
}

/** @param {Run} run */
function leftOutSection({ leftOut }) {
  const count = leftOut.reduce((sum, { names }) => sum + names.length, 0);
  return count > 0 && folded({ class: "aside" }, [`${counted(count, "counter")} left out, which --all shows`],
    () => leftOut.map(({ reason, names }) => html("p", {}, html("b", {}, `${reason}: `), html("code", {}, names.join(", ")))));
}

/**
 * @param {Run} run
 * @param {number} place
 */
function runSection(run, place) {
  return html("section", { class: "run", id: `run-${place + 1}` },
    html("h2", {}, run.name), remark(run.description), answerSection(run),
    run.kernels.length > 0 && kernelList(run), ...run.remarks.map(remark),
    run.gone.length > 0 && folded({ class: "aside", ...openIf(run.gone.length <= 10) },
      [`${counted(run.gone.length, "kernel")} only in the baseline`],
      () => [plainTable([["Kernel", "Calls", "Time"], ...run.gone])]),
    ...rooflineSection(run), ...(run.activity ? activitySection(run.activity) : []), leftOutSection(run));
}

function wordsSection() {
  const terms = [
    ["Kernel, call", "A function that runs on the GPU, and one launch of it."],
    ["Share of peak", "For memory, the bytes moved in a second, against the GPU's published bandwidth. For the vector and matrix units, which do the arithmetic, the time in which they were busy."],
    ["Bound by a unit", `That unit is the busiest, with at least ${report.busyPercent}% of its peak. To make the kernel much faster, give that unit less work.`],
    ["Wave, workgroup", "A wave is 32 or 64 threads that run in step. A workgroup is some waves that run on one compute unit."],
    ["Occupancy", "How many waves a SIMD, a part of a compute unit, holds at once. With more, it can work while some wait for memory. Registers and LDS (shared memory) cap it."],
    ["Faster, slower, same", "By the median time of a call. A change that the calls' own spread explains is “same”."],
  ];
  return folded({ class: "aside" }, ["How to read this page"],
    () => [html("dl", {}, ...terms.flatMap(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]))]);
}

// A print has the kernels that are open, or else each run's first, with all that is folded in them.
function unfoldForPrint() {
  /** @type {HTMLDetailsElement[]} */
  const opened = [];
  const open = (/** @type {string} */ selector) => {
    for (const details of document.querySelectorAll(selector)) {
      if (!(details instanceof HTMLDetailsElement) || details.open) continue;
      unfold(details);
      opened.push(details);
    }
  };
  if (!document.querySelector(".kernel[open]")) open(".kernel:first-child");
  open(".kernel[open] details, .notes, .aside");
  window.addEventListener("afterprint", () => opened.forEach((details) => { details.open = false; }), { once: true });
}

function showReport() {
  const { runs } = report;
  document.title = `GPU kernels: ${runs.map((run) => run.name).slice(0, 3).join(", ")}`;
  filled(document.getElementById("report") ?? document.body, {}, [
    html("h1", {}, "GPU kernels: where the time goes, and why"),
    notesSection(),
    runs.length > 1 && html("nav", { "aria-label": "Runs" }, html("ol", {},
      ...runs.map((run, i) => html("li", {}, html("a", { href: `#run-${i + 1}` }, run.name), remark(run.description))))),
    ...runs.map(runSection),
    html("footer", {}, wordsSection(), remark(`Made by countercheck ${report.version}.`))]);
  window.addEventListener("beforeprint", unfoldForPrint);
}

showReport();
