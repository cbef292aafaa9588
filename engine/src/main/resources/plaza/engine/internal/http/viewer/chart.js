// Draws figures of the server's load against time.
import { cleared, palette, roundDown } from "./canvas.js";
import { NO_FIGURE, element, figure } from "./dom.js";
/** @import { LoadSample } from "./server-watch.js" */

/** @typedef {{ label: string, colour: string, of: (sample: LoadSample) => number | undefined }} Series */
/** @typedef {{ name: string, size: number }} Unit */
/**
 * @typedef {object} ChartPlan
 * @property {string} id
 * @property {string} title
 * @property {Series[]} series The first is shaded.
 * @property {(value: number) => Unit} [unitFor] Without it, the figures are counts.
 */
/**
 * What all the charts show.
 * @typedef {object} Timeline
 * @property {LoadSample[]} samples
 * @property {number} fromMillis
 * @property {number} toMillis
 * @property {[fromMillis: number, toMillis: number][]} outages
 * @property {LoadSample | undefined} read The sample whose figures are written out.
 * @property {boolean} isPointedAt Whether the reader chose that one.
 */

/** The scale's labels have this much room on the left. */
export const AXIS_PIXELS = 34;
const INSET_PIXELS = 6;
const NO_UNIT = { name: "", size: 1 };

/** Three significant digits, and every whole one. @param {number} value */
const rounded = (value) => figure(value, value >= 100 ? 0 : value >= 10 ? 1 : 2);

export class Chart {
  canvas = element("canvas", { role: "img" });
  #readout = element("p", { className: "readout" });
  #title = element("h3", {});
  #plan;

  /** @param {ChartPlan} plan @param {HTMLElement} parent */
  constructor(plan, parent) {
    this.#plan = plan;
    this.canvas.ariaLabel = `${plan.title} over time`;
    parent.append(
      element("figure", { id: plan.id }, element("figcaption", {}, this.#title, this.#readout), this.canvas),
    );
  }

  /** A `limit` is drawn as a dashed line, once the figures come near it. @param {Timeline} timeline @param {number} [limit] */
  show(timeline, limit) {
    const { title, series, unitFor } = this.#plan;
    const peak = Math.max(0, ...series.flatMap(({ of }) => timeline.samples.map((sample) => of(sample) ?? 0)));
    const unit = unitFor?.(peak) ?? NO_UNIT;
    const limitText = limit ? ` · budget ${rounded(limit)}` : "";
    this.#title.replaceChildren(title, element("small", {}, unit.name + limitText));
    this.#readout.replaceChildren(
      ...series.map(({ label, colour, of }) => {
        const value = timeline.read && of(timeline.read);
        const text = value === undefined ? NO_FIGURE : rounded(value / unit.size);
        return element("span", {}, element("i", { className: colour }), element("b", {}, text), ` ${label}`);
      }),
    );
    // The top is twice a whole step, so that the middle line has a round label too.
    const half = Math.max(peak / unit.size / 2, unitFor ? 0.05 : 1);
    const step = Math.max(unitFor ? 0 : 1, roundDown(half / 2));
    this.#draw(timeline, 2 * Math.ceil(half / step) * step, unit, limit);
  }

  /** @param {Timeline} timeline @param {number} top in the unit @param {Unit} unit @param {number} [limit] */
  #draw({ samples, fromMillis, toMillis, outages, read, isPointedAt }, top, unit, limit) {
    const pen = cleared(this.canvas);
    const colour = palette();
    const width = this.canvas.clientWidth - AXIS_PIXELS;
    const height = this.canvas.clientHeight - 2 * INSET_PIXELS;
    /** @param {number} millis */
    const leftOf = (millis) => Math.max(0, ((millis - fromMillis) / (toMillis - fromMillis)) * width);
    /** @param {number} value */
    const topOf = (value) => height * (1 - value / unit.size / top);
    pen.translate(AXIS_PIXELS, INSET_PIXELS);
    Object.assign(pen, { textAlign: "right", textBaseline: "middle", lineWidth: 1.5, lineJoin: "round" });
    for (const share of [0, 0.5, 1]) {
      pen.fillStyle = colour("line");
      pen.fillRect(0, Math.round(height * (1 - share)), width, 1);
      pen.fillStyle = colour("muted");
      pen.fillText(figure(top * share, 2), -5, height * (1 - share), AXIS_PIXELS - 5);
    }
    pen.fillStyle = colour("outage");
    for (const [from, to] of outages) pen.fillRect(leftOf(from), 0, leftOf(to) - leftOf(from), height);
    for (const series of this.#plan.series.toReversed()) {
      pen.strokeStyle = pen.fillStyle = colour(series.colour);
      for (const run of unbrokenRuns(samples, series)) {
        const points = run.map(([millis, value]) => [leftOf(millis), topOf(value)]);
        drawCurve(pen, points, series === this.#plan.series[0] ? height : null);
      }
    }
    pen.fillStyle = colour("busy");
    for (const { millis, isNewServer } of samples) if (isNewServer) pen.fillRect(leftOf(millis) - 1, 0, 2, height);
    pen.fillStyle = colour("bad");
    if (limit && topOf(limit) >= 0) for (let left = 0; left < width; left += 8) pen.fillRect(left, topOf(limit), 4, 1);
    pen.fillStyle = colour("ink");
    if (read && isPointedAt) pen.fillRect(Math.min(width - 1, leftOf(read.millis)), 0, 1, height);
  }
}

/** Splits a series wherever nothing is known, so that no line is drawn across. @param {LoadSample[]} samples @param {Series} series */
function unbrokenRuns(samples, { of }) {
  /** @type {[millis: number, value: number][][]} */
  const runs = [[]];
  for (const sample of samples) {
    const value = of(sample);
    if (value === undefined || sample.outageMillis !== null || sample.isNewServer) runs.push([]);
    if (value !== undefined) runs[runs.length - 1].push([sample.millis, value]);
  }
  return runs.filter((run) => run.length);
}

/** It is shaded down to `floor`, if there is one. @param {CanvasRenderingContext2D} pen @param {number[][]} points @param {number | null} floor */
function drawCurve(pen, points, floor) {
  const [firstLeft, firstTop] = points[0];
  pen.beginPath();
  // A lone point still shows.
  pen.moveTo(firstLeft - 1, firstTop);
  for (const [left, top] of points) pen.lineTo(left, top);
  pen.stroke();
  if (floor === null) return;
  pen.lineTo(points[points.length - 1][0], floor);
  pen.lineTo(firstLeft - 1, floor);
  pen.globalAlpha = 0.14;
  pen.fill();
  pen.globalAlpha = 1;
}
