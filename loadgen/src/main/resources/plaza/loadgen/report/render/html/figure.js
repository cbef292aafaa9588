// A chart that a reader can point at, zoom and hide lines of, by mouse or by touch. Nothing moves when they do.
import { formatFigure } from "./axes.js";
import { drawPlot, isStepped, penOf, valueAt, wholeExtent } from "./plot.js";

/** @typedef {import("./plot.js").ChartData} ChartData */
/** @typedef {import("./plot.js").DrawnLine} DrawnLine */
/** @typedef {import("./plot.js").Extent} Extent */

/** A shorter drag is a click or a tap. */
const LEAST_DRAG_PIXELS = 8;
/** A chart has at most a few hundred points, so there is nothing more to see in a narrower part of it. */
const MOST_ZOOM = 500;
const MOST_READOUT_ROWS = 8;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {DrawnLine} line */
function createSwatch(line) {
  const { colour, isDashed } = penOf(line);
  const swatch = createElement("i", isDashed ? "swatch dashed" : "swatch");
  swatch.style.color = colour;
  return swatch;
}

export class Figure {
  #element;
  #lines;
  #whole;
  #extent;
  #onZoom;
  /** @type {uPlot | undefined} */
  #plot;
  #reset = createElement("button", "reset", "Reset zoom");
  #readout = createElement("div", "readout");
  #marker = createElement("div", "marker");
  /** @type {Map<DrawnLine, HTMLElement>} */
  #legend;

  /** @param {HTMLElement} element @param {(source: Figure, extent: Extent | null) => void} onZoom */
  constructor(element, onZoom) {
    /** @type {ChartData} */
    this.chart = JSON.parse(element.dataset.chart ?? "");
    this.#element = element;
    this.#onZoom = onZoom;
    this.#lines = this.chart.lines
      .map((line, place) => ({ ...line, place, isShown: true }))
      .filter((line) => line.x.length > 0);
    this.#whole = this.#extent = wholeExtent(this.chart.x, this.#lines);
    this.#legend = new Map(this.#lines.map((line) => [line, this.#createToggle(line)]));
    this.#reset.addEventListener("click", () => onZoom(this, null));
    element.before(this.#reset);
    element.after(createElement("div", "legend", ...this.#legend.values()));
    new ResizeObserver(() => element.clientWidth === this.#plot?.width || this.draw()).observe(element);
    this.draw();
  }

  /** @param {Extent | null} extent null for the whole chart */
  show(extent) {
    this.#extent = extent ?? this.#whole;
    this.draw();
  }

  draw() {
    this.#reset.hidden = this.#extent === this.#whole;
    for (const [line, toggle] of this.#legend) {
      toggle.ariaPressed = String(line.isShown);
      toggle.firstChild?.replaceWith(createSwatch(line));
    }
    this.clearReadout();
    this.#plot?.destroy();
    this.#plot = drawPlot(this.#element, this.chart, this.#lines, this.#extent);
    this.#plot.over.append(this.#marker, this.#readout);
    this.#listenTo(this.#plot);
  }

  clearReadout() {
    this.#readout.hidden = this.#marker.hidden = true;
  }

  /** @param {DrawnLine} line */
  #createToggle(line) {
    const toggle = createElement("button", "", createSwatch(line), line.label);
    toggle.addEventListener("click", () => {
      line.isShown = !line.isShown;
      this.draw();
    });
    return toggle;
  }

  /** @param {uPlot} plot */
  #listenTo(plot) {
    const area = plot.over;
    /** @type {number | null} */
    let dragStart = null;
    let pressedY = 0;
    let isSideways = false;
    const offsetOf = (/** @type {PointerEvent} */ event) =>
      Math.max(0, Math.min(area.clientWidth, event.clientX - area.getBoundingClientRect().left));
    /** @type {(event: PointerEvent) => Extent | null} */
    const draggedBy = (event) =>
      dragStart === null || Math.abs(offsetOf(event) - dragStart) < LEAST_DRAG_PIXELS
        ? null
        : [Math.min(dragStart, offsetOf(event)), Math.max(dragStart, offsetOf(event))];

    area.onpointerdown = (event) => {
      dragStart = event.button === 0 ? offsetOf(event) : null;
      pressedY = event.clientY;
      area.setPointerCapture(event.pointerId);
      this.#readOut(plot, offsetOf(event));
    };
    area.onpointermove = (event) => {
      const dragged = draggedBy(event);
      this.#readOut(plot, offsetOf(event));
      if (dragged) this.#mark(dragged);
      isSideways = dragged !== null && dragged[1] - dragged[0] > Math.abs(event.clientY - pressedY);
    };
    // A browser would take a quick swipe for a fling, and spend the next tap on stopping it.
    area.addEventListener("touchmove", (event) => isSideways && event.cancelable && event.preventDefault());
    area.onpointerup = (event) => {
      const dragged = draggedBy(event);
      dragStart = null;
      if (dragged) this.#zoomTo(plot.posToVal(dragged[0], "x"), plot.posToVal(dragged[1], "x"));
    };
    area.onpointercancel = () => {
      dragStart = null;
      this.clearReadout();
    };
    // A finger leaves as soon as it is lifted, and its values must stay to be read.
    area.onpointerleave = (event) => event.pointerType === "touch" || this.clearReadout();
    area.ondblclick = () => this.#onZoom(this, null);
  }

  /** @param {number} from @param {number} to */
  #zoomTo(from, to) {
    const whole = this.chart.x.scale === "log" ? from : this.#whole[1] - this.#whole[0];
    this.#onZoom(this, [from, Math.max(to, from + whole / MOST_ZOOM)]);
  }

  /** Shows each line's value under the pointer, highest first. @param {uPlot} plot @param {number} offsetPixels */
  #readOut(plot, offsetPixels) {
    const points = Array.from(plot.data[0]);
    const pointed = plot.posToVal(offsetPixels, "x");
    const spanEnd = points.findIndex((x, index) => index > 0 && x >= pointed);
    const isSpan = this.#lines.some(isStepped) && spanEnd > 0;
    const xs = isSpan ? [points[spanEnd - 1], points[spanEnd]] : [points[plot.posToIdx(offsetPixels)]];
    const rows = this.#lines
      .filter((line) => line.isShown)
      .map((line) => ({ line, value: valueAt(line, xs[xs.length - 1]) ?? Number.NaN }))
      .filter(({ value }) => !Number.isNaN(value))
      .sort((one, other) => other.value - one.value)
      .slice(0, MOST_READOUT_ROWS)
      .map(({ line, value }) =>
        createElement(
          "div",
          "",
          createSwatch(line),
          createElement("span", "", line.label),
          createElement("b", "", formatFigure(this.chart.y, value, "value")),
        ),
      );
    const place = xs.map((x) => formatFigure(this.chart.x, x, "value")).join(" to ");
    this.#readout.replaceChildren(`${place} ${this.chart.x.label}`.trim(), ...rows);
    this.#readout.classList.toggle("left", offsetPixels > plot.over.clientWidth / 2);
    this.#readout.hidden = false;
    this.#mark(xs.map((x) => Math.max(0, Math.min(plot.over.clientWidth, plot.valToPos(x, "x")))));
  }

  /** @param {number[]} offsetsPixels one offset, or the two ends of a span */
  #mark([left, right = left]) {
    Object.assign(this.#marker.style, { left: `${left}px`, width: `${right - left}px` });
    this.#marker.hidden = false;
  }
}
