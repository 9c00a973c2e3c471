// The roofline, the series over time, and the heat maps.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const lineColours = 8;

/**
 * A picture that is drawn for the width that it gets, so its text has one size on any screen.
 * @param {string} label
 * @param {number} height
 * @param {(width: number) => SVGElement[]} draw
 */
function chart(label, height, draw) {
  const frame = html("div", { class: "chart" });
  let drawnWidth = 0;
  const show = (/** @type {number} */ width) => {
    if (width === 0 || width === drawnWidth) return;
    drawnWidth = width;
    frame.replaceChildren(filled(
      svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }), {}, draw(width)));
  };
  show(600);
  new ResizeObserver(() => requestAnimationFrame(() => show(frame.clientWidth))).observe(frame);
  return frame;
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {string} style
 */
function line([x1, y1], [x2, y2], style) {
  return svg("line", { x1, y1, x2, y2, class: style });
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} style
 * @param {string} text
 */
function caption(x, y, style, text) {
  return svg("text", { x, y, class: style }, text);
}

/** @typedef {{ticks: number[], at: (value: number) => number, from: number, to: number}} Axis */

/**
 * Whole powers of ten around the values, from one place in the picture to another.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 * @returns {Axis}
 */
function logAxis(values, from, to) {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b))) - 0.1);
  const high = Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b))) + 0.1);
  const step = Math.ceil((high - low) * 44 / Math.abs(to - from));
  const ticks = [];
  for (let power = low; power <= high; power += step) ticks.push(10 ** power);
  return { ticks, from, to, at: (value) => from + (to - from) * (Math.log10(value) - low) / (high - low) };
}

/**
 * From 0 or below to past `most`, in round steps.
 * @param {number} least
 * @param {number} most
 * @param {number} from
 * @param {number} to
 * @returns {Axis}
 */
function evenAxis(least, most, from, to) {
  const rough = (most - least || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const low = Math.floor(least / step);
  const high = Math.max(Math.ceil(most / step), low + 1);
  const ticks = Array.from({ length: high - low + 1 }, (_, i) => (low + i) * step);
  return { ticks, from, to, at: (value) => from + (to - from) * (value / step - low) / (high - low) };
}

/**
 * @param {Axis} x
 * @param {Axis} y
 * @param {string} xName
 * @param {string} yName
 */
function grid(x, y, xName, yName) {
  const short = (/** @type {number} */ value) =>
    Math.abs(value) >= 1e5 ? compact.format(value).replace("B", "G") : plain.format(value);
  return [
    ...x.ticks.flatMap((tick) => [line([x.at(tick), y.from], [x.at(tick), y.to], "grid"),
      caption(x.at(tick), y.from + 16, "faint middle", short(tick))]),
    ...y.ticks.flatMap((tick) => [line([x.from, y.at(tick)], [x.to, y.at(tick)], "grid"),
      caption(x.from - 6, y.at(tick) + 4, "faint end", short(tick))]),
    caption((x.from + x.to) / 2, y.from + 34, "middle", xName),
    caption(0, y.to - 12, "", yName),
  ];
}

/** @param {Point} point */
function pointText({ intensity, rate, text }) {
  return `${plain.format(rate / 1000)} TFLOP/s at ${plain.format(intensity)} FLOP/byte. ${report.sentences[text]}`;
}

/**
 * The nearest place for a point's number that no other number or point has.
 * @param {number[]} point
 * @param {number[][]} taken
 */
function freePlace([x, y], taken) {
  for (let distance = 13; ; distance += 6) {
    for (const [right, down] of [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]]) {
      const place = [x + right * distance, y + down * distance];
      if (taken.every(([a, b]) => Math.abs(a - place[0]) > 15 || Math.abs(b - place[1]) > 11)) return place;
    }
  }
}

/**
 * @param {Roofline} roofline
 * @param {Kernel[]} kernels Those with a point. For just one, only its own roof is drawn in full.
 * @param {number} numbered How many of the first get a number, and their point in the baseline.
 */
function rooflineChart({ bandwidth = 1, roofs = [] }, kernels, numbered) {
  const named = kernels.slice(0, Math.max(numbered, 1));
  const points = [...kernels.map((kernel) => kernel.point), ...named.map((kernel) => kernel.oldPoint)]
    .flatMap((point) => point ?? []);
  const top = Math.max(bandwidth, ...roofs.map((roof) => roof.rate));
  const ownRoof = kernels.length === 1 ? kernels[0].point?.roof : null;
  const height = kernels.length === 1 ? 280 : 380;
  return chart("Roofline", height, (width) => {
    const x = logAxis([top / bandwidth * 3, 1, ...points.map((point) => point.intensity)], 52, width - 24);
    const y = logAxis([top * 1.5, bandwidth, ...points.map((point) => point.rate)], height - 42, 26);
    const placeOf = (/** @type {Point} */ point) => [x.at(point.intensity), y.at(point.rate)];
    const start = Math.max(x.ticks[0], y.ticks[0] / bandwidth);
    const parts = grid(x, { ...y, ticks: y.ticks.map((rate) => rate / 1000), at: (rate) => y.at(1000 * rate) },
      "FLOP for each byte of memory traffic", "TFLOP/s");
    parts.push(line([x.at(start), y.at(start * bandwidth)], [x.at(top / bandwidth), y.at(top)], "roof"));
    let lastCaption = Infinity;
    for (const { rate, name } of roofs) {
      const isOther = ownRoof && Math.abs(rate / ownRoof - 1) > 0.01;
      parts.push(line([x.at(rate / bandwidth), y.at(rate)], [x.to, y.at(rate)], isOther ? "grid" : "roof"));
      if (isOther) continue;
      lastCaption = Math.min(y.at(rate) - 4, lastCaption - 13);
      parts.push(caption(x.to - 2, lastCaption, "end outlined", name));
    }
    for (const { point, oldPoint } of named) {
      if (!point || !oldPoint) continue;
      const [cx, cy] = placeOf(oldPoint);
      parts.push(line([cx, cy], placeOf(point), "move"),
        svg("circle", { cx, cy, r: 5, class: "old" }, svg("title", {}, `In the baseline: ${pointText(oldPoint)}`)));
    }
    for (const [i, kernel] of [...kernels.entries()].reverse()) {
      if (!kernel.point) continue;
      const [cx, cy] = placeOf(kernel.point);
      parts.push(svg("circle", { cx, cy, r: i < named.length ? 5 : 2.5, class: i < named.length ? "now" : "minor" },
        svg("title", {}, `${labelOf(kernel)}: ${pointText(kernel.point)}`)));
    }
    const own = kernels.slice(0, numbered).flatMap(({ point }) => (point ? [placeOf(point)] : []));
    const taken = [...own];
    for (const [i, point] of own.entries()) {
      const place = freePlace(point, taken);
      taken.push(place);
      if (Math.hypot(place[0] - point[0], place[1] - point[1]) > 20) parts.push(line(point, place, "move"));
      parts.push(caption(place[0], place[1] + 4, "middle outlined number", String(i + 1)));
    }
    return parts;
  });
}

/**
 * @param {SeriesChart} series
 * @param {number} microseconds The length of the run.
 */
function seriesFigure({ name, unit, lines }, microseconds) {
  const values = lines.flatMap((one) => one.values);
  const [scale, timeUnit] = microseconds < 2e6 ? [1e3, "milliseconds"] : [1e6, "seconds"];
  const picture = chart(`${name} over time`, 190, (width) => {
    const x = evenAxis(0, microseconds / scale, 52, width - 20);
    const y = evenAxis(values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0), 148, 26);
    return [...grid(x, y, timeUnit, unit), ...lines.map((one, i) => {
      const places = one.values.map((value, j) => `${x.at(one.microseconds[j] / scale)},${y.at(value)}`);
      // The first place stands twice, so that a single point shows.
      return svg("polyline", { class: `series colour${i % lineColours}`, points: [places[0], ...places].join(" ") },
        svg("title", {}, one.owner));
    })];
  });
  return html("figure", {}, html("figcaption", {}, html("code", {}, name)), picture,
    html("ul", { class: "key" }, ...lines.map((one, i) => html("li", {},
      html("span", { class: `swatch colour${i % lineColours}` }), `${one.owner}: ${one.text}`))));
}

/** @param {HeatMap} map */
function heatMapFigure(map) {
  const columns = map.columns.split("|");
  const values = map.values.split("|");
  const rows = values.length / columns.length;
  const [left, top, cellHeight] = [map.rowAxis ? 22 : 0, 32, 15];
  const picture = chart(`${map.counter}. ${map.text}`, top + rows * cellHeight + 2, (width) => {
    const cellWidth = Math.min(44, (width - left - 8) / columns.length);
    const every = Math.ceil((8 * columns[columns.length - 1].length + 6) / cellWidth);
    const parts = [caption(0, 11, "faint", `${map.rowAxis ? `${map.rowAxis} ↓   ` : ""}${map.columnAxis} →`)];
    for (const [i, text] of columns.entries()) {
      if (i % every === 0) parts.push(caption(left + cellWidth * (i + 0.5), top - 5, "faint middle", text));
    }
    for (let row = 0; row < rows && map.rowAxis; ++row) {
      parts.push(caption(left - 6, top + cellHeight * row + 11, "faint end", String(row)));
    }
    for (const [i, value] of values.entries()) {
      const [row, column] = [Math.floor(i / columns.length), i % columns.length];
      parts.push(svg("rect", {
        x: left + cellWidth * column, y: top + cellHeight * row, width: cellWidth * 0.92, height: cellHeight - 1,
        class: i === map.highest ? "now highest" : "now", "fill-opacity": 0.08 + 0.1 * Number(map.shades[i]),
      }, svg("title", {}, `${map.rowAxis ? `${map.rowAxis} ${row}, ` : ""}${map.columnAxis} ${columns[column]}: ${value}`)));
    }
    return parts;
  });
  return html("figure", {}, html("figcaption", {}, html("code", {}, map.counter)), picture, remark(map.text));
}
