// Writes figures down, and chooses where an axis has labels.
import uPlot from "uplot";

/** @typedef {{label: string, unit: string, scale: "linear" | "log" | "percentile" | "time"}} Axis */

const SIZES = ["B", "KiB", "MiB", "GiB", "TiB"];
const AXIS_FONT = "11px system-ui, sans-serif";
const LABEL_GAP_PIXELS = 8;
const LINE_HEIGHT_PIXELS = 26;
/** More values than any axis has room for. */
const MOST_LABELS = 100;

const DECIMAL_STEPS = Array.from({ length: 20 }, (_, power) =>
  [1, 2, 5].map((digit) => digit * 10 ** (power - 5)),
).flat();
const BYTE_STEPS = Array.from({ length: 50 }, (_, power) => 2 ** power);
const MILLISECOND_STEPS = [
  ...DECIMAL_STEPS.filter((step) => step < 1000),
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60_000),
  ...[1, 2, 3, 6, 12].map((hours) => hours * 3_600_000),
  ...DECIMAL_STEPS.filter((days) => days >= 1).map((days) => days * 86_400_000),
];

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = AXIS_FONT;

/** @param {string} label */
const widthOf = (label) => ruler.measureText(label).width;

/** @param {number} value @param {number} digits */
const formatNumber = (value, digits) =>
  value.toLocaleString(
    "en-US",
    Math.abs(value) >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits },
  );

/** Such as "250 ms", "12.5 s" or "1 h 20 min". @param {number} millis @param {number} digits */
function formatTime(millis, digits) {
  if (millis < 1000) return `${formatNumber(millis, digits)} ms`;
  if (millis < 60_000) return `${formatNumber(millis / 1000, digits)} s`;
  const whole = Math.round(millis);
  /** @type {[number, string][]} */
  const parts = [
    [Math.floor(whole / 3_600_000), "h"],
    [Math.floor(whole / 60_000) % 60, "min"],
    [(whole % 60_000) / 1000, "s"],
  ];
  return parts
    .filter(([amount]) => amount > 0)
    .map(([amount, unit]) => `${formatNumber(amount, digits)} ${unit}`)
    .join(" ");
}

/** @param {number} nines */
const percentOf = (nines) => 100 - 100 / 10 ** nines;

/** @param {number} percent */
const ninesOf = (percent) => Number(Math.log10(100 / (100 - percent)).toFixed(9));

/**
 * A measured value has three digits, as in the tables. A label is a round number, and keeps all that it has.
 * @param {Axis} axis @param {number} value @param {"value" | "label"} use
 */
export function formatFigure(axis, value, use) {
  const digits = use === "value" ? 3 : 7;
  if (axis.scale === "percentile") {
    return value === 0 ? "min" : `p${Number(percentOf(value).toFixed(use === "value" ? Math.ceil(value) : 7))}`;
  }
  if (value === 0) return "0";
  switch (axis.unit) {
    case "ms":
      return formatTime(value, digits);
    case "share":
      return `${formatNumber(value * 100, digits)}%`;
    case "bytes": {
      const power = Math.min(SIZES.length - 1, Math.max(0, Math.floor(Math.log2(value) / 10)));
      return `${formatNumber(value / 1024 ** power, 3)} ${SIZES[power]}`;
    }
    default:
      return formatNumber(value, digits);
  }
}

/** Empty if there would be too many. @param {number} step @param {number} min @param {number} max */
function multiples(step, min, max) {
  const first = Math.ceil(min / step);
  const count = Math.floor(max / step) - first + 1;
  return Array.from({ length: count > MOST_LABELS ? 0 : count }, (_, index) => (first + index) * step);
}

/** The round values of an axis that is not linear, roundest first. @param {Axis} axis @param {number} min @param {number} max */
function roundValues(axis, min, max) {
  const steps = DECIMAL_STEPS.filter((step) => !step.toExponential().startsWith("2")).reverse();
  if (axis.scale === "percentile") {
    const usual = [99, 90, 99.9, 0, 50, 99.99, 99.999].map(ninesOf).filter((nines) => nines >= min && nines <= max);
    const finer = steps.flatMap((step) => multiples(step, percentOf(min), percentOf(max))).map(ninesOf);
    return usual.length >= 3 ? usual : [...usual, ...finer];
  }
  const powers = multiples(1, Math.log10(min) - 1, Math.log10(max)).map((power) => 10 ** power);
  const usual = [1, 2, 5]
    .flatMap((digit) => powers.map((power) => digit * power))
    .filter((value) => value >= min && value <= max);
  return usual.length >= 3 ? usual : [...usual, ...steps.flatMap((step) => multiples(step, min, max))];
}

/**
 * The values to label, in rising order: as many round ones as do not touch.
 * @param {Axis} axis @param {number} min @param {number} max @param {number} lengthPixels
 * @param {(label: string) => number} pixelsOf the room that a label takes along the axis
 */
function labelledValues(axis, min, max, lengthPixels, pixelsOf) {
  const spread = axis.scale === "log" ? Math.log : Number;
  const pixelsPerUnit = lengthPixels / (spread(max) - spread(min));
  const room = (/** @type {number} */ value) => pixelsOf(formatFigure(axis, value, "label"));
  const areApart = (/** @type {number} */ one, /** @type {number} */ other) =>
    Math.abs(spread(one) - spread(other)) * pixelsPerUnit >= (room(one) + room(other)) / 2;

  if (axis.scale === "log" || axis.scale === "percentile") {
    /** @type {number[]} */
    const chosen = [];
    for (const value of roundValues(axis, min, max)) {
      if (chosen.every((other) => areApart(value, other))) chosen.push(value);
    }
    return chosen.sort((one, other) => one - other);
  }
  const steps = { ms: MILLISECOND_STEPS, bytes: BYTE_STEPS }[axis.unit] ?? DECIMAL_STEPS;
  const fitting = steps
    .filter((step) => step * pixelsPerUnit >= LINE_HEIGHT_PIXELS)
    .map((step) => multiples(step, min, max))
    .find((values) => values.slice(1).every((value, index) => areApart(value, values[index])));
  return fitting ?? [];
}

/** @param {Axis} axis @param {"x" | "y"} direction @returns {uPlot.Axis} */
export function axisOptions(axis, direction) {
  const rule = { stroke: () => themeValue("--line"), width: 1 };
  return {
    stroke: () => themeValue("--muted"),
    grid: rule,
    ticks: { ...rule, size: 4 },
    font: AXIS_FONT,
    size: direction === "x" ? 26 : (_plot, labels) => 12 + Math.max(44, ...(labels ?? []).map(widthOf)),
    splits: ({ bbox }, _index, min, max) =>
      direction === "x"
        ? labelledValues(axis, min, max, bbox.width / uPlot.pxRatio, (label) => widthOf(label) + LABEL_GAP_PIXELS)
        : labelledValues(axis, min, max, bbox.height / uPlot.pxRatio, () => LINE_HEIGHT_PIXELS),
    filter: (_plot, values) => values,
    values: (_plot, values) => values.map((value) => formatFigure(axis, value, "label")),
  };
}

/** @param {string} name of a custom property in page.css */
export function themeValue(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}
