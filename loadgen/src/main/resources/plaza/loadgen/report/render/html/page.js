// Draws every element that has a data-chart attribute; Chart.java writes what the attribute holds.
/** @typedef {{label: string, unit: string, scale: "linear" | "log" | "percentile"}} Axis */
/** @typedef {{label: string, stroke: "solid" | "dotted", x: number[], y: (number | null)[]}} Line */
/** @typedef {{lines: Line[], x: Axis, y: Axis}} Chart */

const HEIGHT = 200;
const SIZES = ["B", "KiB", "MiB", "GiB", "TiB"];

/** @param {string} name */
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** @param {number} value */
const number = (value) =>
  value.toLocaleString(
    "en-US",
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );

/** @param {Axis} axis @param {number | null} value */
function format(axis, value) {
  if (value == null) return "";
  if (axis.scale === "percentile") {
    return value === 0 ? "min" : `p${Number((100 - 100 / 10 ** value).toFixed(Math.ceil(value)))}`;
  }
  if (value === 0) return "0";
  switch (axis.unit) {
    case "ms":
      return value < 1000 ? `${number(value)} ms` : `${number(value / 1000)} s`;
    case "share":
      return `${number(value * 100)}%`;
    case "bytes": {
      const power = Math.min(SIZES.length - 1, Math.max(0, Math.floor(Math.log2(value) / 10)));
      return `${number(value / 1024 ** power)} ${SIZES[power]}`;
    }
    default:
      return number(value);
  }
}

/**
 * Whole nines, every other one where they would touch, and the median where there is room for it.
 * @param {uPlot} plot @param {number} _axisIndex @param {number} min @param {number} max
 */
function percentileSplits(plot, _axisIndex, min, max) {
  const pixelsPerNine = plot.bbox.width / uPlot.pxRatio / (max - min);
  const splits = pixelsPerNine < 55 ? [0, 1, 3, 5] : [0, 1, 2, 3, 4, 5];
  if (pixelsPerNine > 110) splits.splice(1, 0, Math.log10(2));
  return splits.filter((nines) => nines >= min && nines <= max);
}

/** @param {Axis} axis */
function axisOptions(axis) {
  const rule = { stroke: () => theme("--line"), width: 1 };
  /** @type {uPlot.Axis} */
  const options = {
    stroke: () => theme("--muted"),
    grid: rule,
    ticks: { ...rule, size: 4 },
    font: "11px system-ui, sans-serif",
    values: (_plot, splits) => splits.map((value) => format(axis, value)),
  };
  if (axis.scale === "percentile") options.splits = percentileSplits;
  if (axis.unit === "bytes") options.incrs = Array.from({ length: 50 }, (_, power) => 2 ** power);
  return options;
}

/** @param {number} index a line's place among all of its chart's, the empty ones included */
function colourOf(index) {
  const colours = theme("--series").split(/\s+/);
  return colours[index % colours.length];
}

/** @param {Chart} chart @param {Line} line @param {string} colour @returns {uPlot.Series} */
function seriesOptions(chart, line, colour) {
  const hasGaps = line.y.length === 1 || line.y.includes(null);
  return {
    label: line.label,
    stroke: colour,
    width: 2,
    // A point between two gaps has no line to show it.
    points: { show: line.stroke === "dotted" || hasGaps, size: 4, fill: colour },
    value: (_plot, value) => format(chart.y, value),
  };
}

/** Gives a function that erases the chart. @param {HTMLElement} element */
function draw(element) {
  /** @type {Chart} */
  const chart = JSON.parse(element.dataset.chart ?? "");
  const lines = chart.lines.filter((line) => line.x.length > 0);
  const colours = lines.map((line) => colourOf(chart.lines.indexOf(line)));
  /** @type {uPlot.Range.Function} */
  const fromZero = (_plot, min, max) => [Math.min(0, min), max > 0 ? max * 1.08 : 1];
  const plot = new uPlot(
    {
      width: element.clientWidth,
      height: HEIGHT,
      padding: [8, 22, 0, 0],
      scales: {
        x: { time: false, distr: chart.x.scale === "log" ? 3 : 1 },
        y: chart.y.scale === "log" ? { distr: 3 } : { range: fromZero },
      },
      axes: [
        { ...axisOptions(chart.x), size: 26, space: 48 },
        { ...axisOptions(chart.y), size: 62 },
      ],
      legend: { markers: { width: 0, fill: (_plot, index) => colours[index - 1] } },
      series: [
        { label: chart.x.label, value: (_plot, value) => format(chart.x, value) },
        ...lines.map((line, index) => seriesOptions(chart, line, colours[index])),
      ],
    },
    uPlot.join(lines.map((line) => [line.x, line.y])),
    element,
  );
  const resize = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
  resize.observe(element);
  return () => {
    resize.disconnect();
    plot.destroy();
  };
}

/** @type {NodeListOf<HTMLElement>} */
const elements = document.querySelectorAll("[data-chart]");
let erasers = Array.from(elements, draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const erase of erasers) erase();
  erasers = Array.from(elements, draw);
});
