// The charts of the whole server's load.
import { AXIS_PIXELS, Chart } from "./chart.js";
import { byId, clockTime, showText } from "./dom.js";
/** @import { ChartPlan, Timeline } from "./chart.js" */
/** @import { ServerWatch } from "./server-watch.js" */

/** The charts span the first of these that holds the whole history. */
const SPANS_MINUTES = [1, 2, 5, 10, 20, 30, 60];

/** @type {ChartPlan[]} */
const CHART_PLANS = [
  {
    id: "sessions",
    title: "Sessions",
    series: [{ label: "connected", colour: "shade-0", of: (it) => it.activity.sessions }],
  },
  {
    id: "tick-time",
    title: "Tick time",
    unitFor: () => ({ name: "ms", size: 1 }),
    series: [
      { label: "mean", colour: "shade-4", of: (it) => it.activity.tick_mean_ms },
      { label: "slowest", colour: "shade-1", of: (it) => it.activity.tick_max_ms },
    ],
  },
  {
    id: "traffic",
    title: "Traffic",
    unitFor: (bytes) => (bytes < 1000 * 2 ** 10 ? { name: "KiB/s", size: 2 ** 10 } : { name: "MiB/s", size: 2 ** 20 }),
    series: [{ label: "sent", colour: "shade-2", of: (it) => it.bytesPerSecond }],
  },
  {
    id: "stalls",
    title: "Stalls",
    series: [
      { label: "stalled", colour: "shade-3", of: (it) => it.activity.sessions_stalled },
      { label: "parked", colour: "shade-6", of: (it) => it.activity.sessions_parked },
      { label: "new/s", colour: "shade-5", of: ({ stallsPerSecond: rate }) => rate && Number(rate.toPrecision(2)) },
    ],
  },
];

export class LoadPanel {
  #charts = CHART_PLANS.map((plan) => new Chart(plan, byId("charts")));
  /** How far along the time axis the pointer is, from 0 to 1. @type {number | null} */
  #pointedShare = null;
  #server;
  #tickPeriodMillis;

  /** @param {ServerWatch} server @param {() => number | undefined} tickPeriodMillis */
  constructor(server, tickPeriodMillis) {
    this.#server = server;
    this.#tickPeriodMillis = tickPeriodMillis;
    for (const { canvas } of this.#charts) {
      canvas.onpointermove = canvas.onpointerdown = ({ offsetX }) =>
        this.#pointAt((offsetX - AXIS_PIXELS) / (canvas.clientWidth - AXIS_PIXELS));
      canvas.onpointerleave = () => this.#pointAt(null);
    }
  }

  show() {
    const { outageMillis } = this.#server;
    const timeline = this.#timeline();
    const minutes = (timeline.toMillis - timeline.fromMillis) / 60_000;
    const isOut = outageMillis !== null;
    byId("load").classList.toggle("stale", isOut);
    if (timeline.isPointedAt && timeline.read) showText("span", `at ${clockTime(timeline.read.millis)}`);
    else if (isOut) showText("span", `no answer since ${clockTime(outageMillis)}`);
    else showText("span", minutes === 1 ? "the last minute" : `the last ${minutes} minutes`);
    for (const [i, chart] of this.#charts.entries())
      chart.show(timeline, CHART_PLANS[i].id === "tick-time" ? this.#tickPeriodMillis() : undefined);
  }

  /** @param {number | null} share */
  #pointAt(share) {
    this.#pointedShare = share;
    this.show();
  }

  /** @returns {Timeline} */
  #timeline() {
    const { samples: all, outageMillis } = this.#server;
    const toMillis = (outageMillis === null ? all.at(-1)?.millis : undefined) ?? Date.now();
    const historyMinutes = (toMillis - (all[0]?.millis ?? toMillis)) / 60_000;
    const spanMillis = 60_000 * (SPANS_MINUTES.find((it) => it >= historyMinutes) ?? Math.max(...SPANS_MINUTES));
    const fromMillis = toMillis - spanMillis;
    const samples = all.filter(({ millis }) => millis >= fromMillis);
    /** @type {Timeline["outages"]} */
    const outages = [];
    for (const { outageMillis: from, millis } of [...samples, { outageMillis, millis: toMillis }])
      if (from !== null) outages.push([from, millis]);
    const share = this.#pointedShare;
    const pointed =
      share === null ? undefined : samples.findLast((it, i) => !i || it.millis <= fromMillis + share * spanMillis);
    const read = pointed ?? (outageMillis === null ? samples.at(-1) : undefined);
    return { samples, fromMillis, toMillis, outages, read, isPointedAt: pointed !== undefined };
  }
}
