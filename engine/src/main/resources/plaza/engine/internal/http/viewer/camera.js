// Chooses what part of the space the picture frames, and converts between metres and pixels. North is up.
import { easing } from "./canvas.js";
import { reachOf } from "./viewpoint.js";
/** @import { Field } from "../client/catalog.js" */
/** @import { Mirror } from "../client/mirror.js" */
/** @import { Observer } from "./server-watch.js" */

/** @typedef {{ middle: number, length: number }} Span What is framed of one axis, in metres. */

const CAMERA_SECONDS = 0.35;
const MARGIN = 1.14;

/** @param {number[]} values @param {number} least @returns {Span} */
function spanOf(values, least) {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  return { middle: (low + high) / 2, length: Math.max(high - low, least) };
}

export class Camera {
  pixelsPerMetre = 1;
  /** @type {Span[] | null} */
  #spans = null;
  /** Where the place 0, 0 is on the canvas. */
  #origin = [0, 0];
  #axes;

  /** @param {Field[]} axes */
  constructor(axes) {
    this.#axes = axes;
  }

  /** Takes a place in metres to its point on the canvas. */
  get matrix() {
    return new DOMMatrix([this.pixelsPerMetre, 0, 0, -this.pixelsPerMetre, ...this.#origin]);
  }

  /** Moves towards the view, and cuts to one that is far away. @param {Observer[]} observers @param {Mirror} mirror @param {number} seconds */
  follow(observers, mirror, seconds) {
    const wanted = this.#axes.map((axis, i) => this.#spanOfView(axis, i, observers, mirror));
    const spans = this.#spans ?? wanted;
    const isFar = wanted.some(({ middle, length }, i) => Math.abs(middle - spans[i].middle) > length / 2);
    const share = isFar ? 1 : easing(seconds, CAMERA_SECONDS);
    this.#spans = spans.map(({ middle, length }, i) => ({
      middle: middle + (wanted[i].middle - middle) * share,
      length: length + (wanted[i].length - length) * share,
    }));
  }

  /** @param {number} widthPixels @param {number} heightPixels */
  fit(widthPixels, heightPixels) {
    if (!this.#spans) return;
    const [x, y] = this.#spans;
    this.pixelsPerMetre = Math.min(widthPixels / x.length, heightPixels / y.length) / MARGIN;
    this.#origin = [
      widthPixels / 2 - x.middle * this.pixelsPerMetre,
      heightPixels / 2 + y.middle * this.pixelsPerMetre,
    ];
  }

  /** @param {number} x @param {number} y @returns {[left: number, top: number]} */
  toPixels(x, y) {
    return [this.#origin[0] + x * this.pixelsPerMetre, this.#origin[1] - y * this.pixelsPerMetre];
  }

  /** The place that a point of the canvas shows. @param {number} left @param {number} top */
  placeAt(left, top) {
    return [(left - this.#origin[0]) / this.pixelsPerMetre, (this.#origin[1] - top) / this.pixelsPerMetre];
  }

  /**
   * A view that is smaller than the space is framed whole. Of any other, the entities are, or else the space.
   * @param {Field} axis @param {number} i @param {Observer[]} observers @param {Mirror} mirror
   */
  #spanOfView(axis, i, observers, mirror) {
    const name = i ? "y" : "x";
    const diagonal = Math.hypot(...this.#axes.map(({ min, max }) => max - min));
    if (observers.length && observers.every((it) => 2 * Math.max(...reachOf(it)) < diagonal)) {
      const edges = observers.flatMap((it) => [it[name] - reachOf(it)[i], it[name] + reachOf(it)[i]]);
      return spanOf(edges, axis.step);
    }
    const values = mirror.size ? Array.from(mirror, (entity) => entity[name]) : [axis.min, axis.max];
    return spanOf(values, Math.max(axis.step, (axis.max - axis.min) / (1 + mirror.size)));
  }
}
