// What report_data.cpp gives the script. A number named after a text is a place in `sentences`.
// A "joined" text has its items between '|'.

interface ReportData {
  version: string;
  /** The share of peak from which a unit limits a kernel. */
  busyPercent: number;
  /** That of --sort, or "". */
  sortKey: string;
  /** What --kernel and --skip have left out, or "". */
  selection: string;
  notes: Note[];
  sentences: string[];
  runs: Run[];
}

interface Note {
  severity: "error" | "warning" | "note";
  /** A run or a file, or "". */
  about: string;
  text: string;
  /** It stands beside the values too. */
  isOnValues: boolean;
}

type Limit = "memory" | "vector" | "matrix" | "workgroups" | "occupancy" | "none" | "unknown";

interface Run {
  name: string;
  description: string;
  /** "" without one. */
  baseline: string;
  /** Sentences on the kernels that gained and lost the most time. */
  largestChanges: string[];
  timeByLimit: { limit: Limit; share: number }[];
  columns: Column[];
  /** What the marks before some values mean. */
  marks: string[];
  /** The columns that are not shown. */
  leftOut: { reason: string; names: string[] }[];
  remarks: string[];
  roofline: Roofline;
  /** The name, calls and time of each kernel that only the baseline has. */
  gone: string[][];
  kernels: Kernel[];
  activity?: Activity;
}

interface Column {
  name: string;
  unit: string;
  meaning: string;
  formula: string;
  subject: string;
  /** False for a counter of the profiler's. */
  isMetric: boolean;
  /** Its values are sums over the calls. */
  isTotal: boolean;
}

interface Kernel {
  name: string;
  /** A short name, if that differs. */
  label?: string;
  calls: number;
  ns: number;
  time: string;
  /** Of the run's time, in percent. */
  share: number | null;
  limit: Limit;
  verdict: number;
  facts: number[];
  /** The percent of the peaks of memory, vector units and matrix units. */
  peaks: (number | null)[];
  peakTexts: string[];
  /** Sentences on the cap and on the launch. One may be "". */
  launch: number[];
  /** The waves that fit on a SIMD, and its slots. */
  cap?: [number, number];
  spread?: Spread;
  oldSpread?: Spread;
  point?: Point;
  oldPoint?: Point;
  /** `text` is whole, and `brief` is for beside a value. */
  doubts?: { text: number; brief: number; columns: number[]; isMild: boolean }[];
  change?: { direction: "faster" | "slower" | "same"; percent: number; text: string; remarks: number[] };
  isNew?: true;
  /** Joined, by column. */
  values?: { now: string; before?: string; changes?: string };
  maps?: HeatMap[];
  /** For the size of the page, it lacks its maps, or the values of the last columns. */
  isCut?: true;
}

interface Spread {
  /** The least, the lower quartile, the median, the upper quartile and the most. */
  ns: [number, number, number, number, number];
  median: string;
  /** "" for one call. */
  range: string;
}

interface Roofline {
  text: string;
  /** In GB/s. Without it, `text` says why there is no chart. */
  bandwidth?: number;
  /** The lowest first, in GFLOP/s. */
  roofs?: { rate: number; name: string }[];
}

interface Point {
  intensity: number;
  rate: number;
  /** The rate of the flat roof for its kind of operation. */
  roof: number | null;
  text: number;
}

interface HeatMap {
  counter: string;
  /** "" if there is one row. */
  rowAxis: string;
  columnAxis: string;
  /** Joined, as are the values, which go row by row. */
  columns: string;
  values: string;
  /** A digit for each value: 0 for none, and 9 for the highest. */
  shades: string;
  /** Its place among the values. Null if all are equal. */
  highest: number | null;
  text: string;
}

interface Activity {
  charts: SeriesChart[];
  microseconds: number;
  /** A heading, and a row for each function. Empty if there were no calls. */
  rccl: string[][];
  remarks: string[];
}

interface SeriesChart {
  name: string;
  unit: string;
  lines: { owner: string; text: string; microseconds: number[]; values: number[] }[];
}
