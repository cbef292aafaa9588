// Draws the whole space: where the clients are, and what this page can see. North is up.
import { cleared, palette } from "./canvas.js";
import { byId, figure, showText } from "./dom.js";
/** @import { Catalog } from "../client/catalog.js" */
/** @import { Mirror } from "../client/mirror.js" */
/** @import { Activity, Observer } from "./server-watch.js" */

/** The edges of observers. @param {Observer[]} observers @param {DOMMatrix} toPixels */
export function edgesOf(observers, toPixels) {
  const [inMetres, inPixels] = [new Path2D(), new Path2D()];
  for (const { x, y, radius, width, height } of observers) {
    if (radius !== undefined) {
      inMetres.moveTo(x + radius, y);
      inMetres.arc(x, y, radius, 0, 2 * Math.PI);
    } else if (width !== undefined && height !== undefined) inMetres.rect(x - width / 2, y - height / 2, width, height);
  }
  inPixels.addPath(inMetres, toPixels);
  return inPixels;
}

export class SpaceMap {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
  #axes;

  /** @param {Catalog} catalog */
  constructor({ axes }) {
    const [width, height] = axes.map((axis) => axis.max - axis.min);
    this.#axes = axes;
    this.#canvas.style.aspectRatio = String(Math.min(3, Math.max(1, width / height || 1)));
  }

  /** The place that a point of the map shows. @param {number} left @param {number} top */
  placeAt(left, top) {
    const [x, y] = this.#axes;
    return [
      x.min + (left / this.#canvas.clientWidth) * (x.max - x.min),
      y.max - (top / this.#canvas.clientHeight) * (y.max - y.min),
    ];
  }

  /** @param {Activity | null} activity @param {Mirror} mirror @param {Observer[]} observers */
  show(activity, mirror, observers) {
    const pen = cleared(this.#canvas);
    const colour = palette();
    const [x, y] = this.#axes;
    const toPixels = new DOMMatrix()
      .scale(this.#canvas.clientWidth / (x.max - x.min || 1), -this.#canvas.clientHeight / (y.max - y.min || 1))
      .translate(-x.min, -y.max);
    pen.fillStyle = colour("shade-none");
    for (const entity of mirror)
      pen.fillRect(toPixels.a * entity.x + toPixels.e, toPixels.d * entity.y + toPixels.f, 1, 1);
    pen.fillStyle = colour("shade-0");
    const most = activity?.map ? this.#drawCounts(pen, activity.map) : 0;
    Object.assign(pen, { globalAlpha: 1, strokeStyle: colour("ink") });
    pen.stroke(edgesOf(observers, toPixels));
    byId("map-off").hidden = !activity || activity.map !== undefined;
    showText("map-key", most ? `${figure(most)} in the fullest square` : "");
  }

  /** Gives the largest count. @param {CanvasRenderingContext2D} pen @param {number[][]} rows */
  #drawCounts(pen, rows) {
    const most = Math.max(...rows.flat());
    const [width, height] = [this.#canvas.clientWidth / rows.length, this.#canvas.clientHeight / rows.length];
    for (const [row, counts] of rows.entries()) {
      for (const [column, count] of counts.entries()) {
        pen.globalAlpha = count && 0.3 + (0.7 * count) / most;
        pen.fillRect(column * width, (rows.length - 1 - row) * height, width, height);
      }
    }
    return most;
  }
}
