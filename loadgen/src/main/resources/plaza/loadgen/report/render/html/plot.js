// Draws a chart's lines with uPlot. Chart.java writes the data.
import uPlot from "uplot";
import { axisOptions, themeValue } from "./axes.js";

/** @typedef {import("./axes.js").Axis} Axis */
/** @typedef {{label: string, stroke: "solid" | "dotted" | "steps" | "bars", x: number[], y: (number | null)[]}} Line */
/** @typedef {{lines: Line[], x: Axis, y: Axis}} ChartData */
/** @typedef {Line & {place: number, isShown: boolean}} DrawnLine `place` counts the chart's empty lines too */
/** @typedef {[number, number]} Extent */

const PLOT_HEIGHT_PIXELS = 200;

/** Whether each of its values holds from the point before until its own. @param {Line} line */
export const isStepped = (line) => line.stroke === "steps" || line.stroke === "bars";

/** Once the colours are used up, they come round again with dashes. @param {DrawnLine} line */
export function penOf(line) {
  const colours = themeValue("--series").split(/\s+/);
  return { colour: colours[line.place % colours.length], isDashed: line.place >= colours.length };
}

/** The line's value at one of the chart's points. @param {Line} line @param {number} x */
export function valueAt(line, x) {
  return line.y[isStepped(line) ? line.x.findIndex((end) => end >= x) : line.x.indexOf(x)] ?? null;
}

/** The values that show in an extent, with those of the lines that cross its edges. @param {Line} line @param {Extent} extent */
function valuesWithin(line, [from, to]) {
  const firstAfter = line.x.findIndex((x) => x > from);
  const firstBeyond = line.x.findIndex((x) => x >= to);
  if (firstAfter < 0 || firstBeyond === 0) return [];
  const first = isStepped(line) ? firstAfter : Math.max(0, firstAfter - 1);
  return line.y.slice(first, firstBeyond < 0 ? undefined : firstBeyond + 1).filter((y) => y !== null);
}

/** All of the x axis. A log scale has a margin, so that the outermost dots are whole. @param {Axis} axis @param {Line[]} lines @returns {Extent} */
export function wholeExtent(axis, lines) {
  const from = Math.min(...lines.map((line) => line.x[0]));
  const to = Math.max(...lines.map((line) => line.x[line.x.length - 1]));
  return axis.scale === "log" ? [from / 1.1, to * 1.1] : [from, to > from ? to : from + 1];
}

/** @param {Axis} axis @param {number[]} values @returns {Extent} */
function valueExtent(axis, values) {
  const positive = values.filter((value) => value > 0);
  const [least, most] = positive.reduce(([min, max], y) => [Math.min(min, y), Math.max(max, y)], [Infinity, 0]);
  if (axis.scale === "log") return most > 0 ? [least / 1.5, most * 1.5] : [1, 10];
  return [0, most > 0 ? most * 1.08 : 1];
}

/** Draws each value across its whole span. Bars are filled, and absent at zero. @param {Line} line @returns {uPlot.Series.PathBuilder} */
const steppedPaths = (line) => (plot) => {
  const stroke = new Path2D();
  const fill = new Path2D();
  const isBars = line.stroke === "bars";
  const floor = plot.valToPos(0, "y", true);
  const levels = line.y.map((y) => (y === null || (isBars && y === 0) ? null : plot.valToPos(y, "y", true)));
  levels.forEach((level, index) => {
    if (level === null || index === 0) return;
    const left = plot.valToPos(line.x[index - 1], "x", true);
    const right = plot.valToPos(line.x[index], "x", true);
    if (levels[index - 1] === null) stroke.moveTo(left, isBars ? floor : level);
    stroke.lineTo(left, level);
    stroke.lineTo(right, level);
    if (isBars) {
      fill.rect(left, level, right - left, floor - level);
      if ((levels[index + 1] ?? null) === null) stroke.lineTo(right, floor);
    }
  });
  return { stroke, fill };
};

/** @param {DrawnLine} line @returns {uPlot.Series} */
function seriesOptions(line) {
  const { colour, isDashed } = penOf(line);
  return {
    show: line.isShown,
    stroke: colour,
    width: isStepped(line) ? 1.5 : 2,
    dash: isDashed ? [6, 4] : [],
    points: { show: line.stroke === "dotted", size: 6, fill: colour },
    ...(isStepped(line) ? { paths: steppedPaths(line) } : {}),
    ...(line.stroke === "bars" ? { fill: `${colour}40` } : {}),
  };
}

/**
 * The plot takes no input of its own: figure.js sees to the legend, the pointer and zooming.
 * @param {HTMLElement} element @param {ChartData} chart @param {DrawnLine[]} lines @param {Extent} extent
 */
export function drawPlot(element, chart, lines, extent) {
  const values = lines.filter((line) => line.isShown).flatMap((line) => valuesWithin(line, extent));
  return new uPlot(
    {
      width: element.clientWidth,
      height: PLOT_HEIGHT_PIXELS,
      padding: [8, 28, 0, 0],
      scales: {
        x: { time: false, distr: chart.x.scale === "log" ? 3 : 1, range: () => extent },
        y: { distr: chart.y.scale === "log" ? 3 : 1, range: () => valueExtent(chart.y, values) },
      },
      axes: [axisOptions(chart.x, "x"), axisOptions(chart.y, "y")],
      legend: { show: false },
      cursor: { show: false },
      series: [{}, ...lines.map(seriesOptions)],
    },
    uPlot.join(lines.map((line) => [line.x, line.y])),
    element,
  );
}
