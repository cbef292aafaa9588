// Draws a mirror on a canvas, and its place in the whole space on a smaller one. North is up.
import { drawLabels } from "./labels.js";
/** @import { Catalog } from "../client/catalog.js" */
/** @import { Entity, Mirror } from "../client/mirror.js" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Camera The middle and the size of what is framed, in metres. */
/** @typedef {{ entity: Entity, shade: string, isPresent: boolean, x: number, y: number, tailX: number, tailY: number, alpha: number }} Dot */
/** @typedef {(name: string) => string} Palette */

const FADE_SECONDS = 0.25;
const CAMERA_SECONDS = 0.35;
/** A tail shows where an entity was about this long ago. */
const TAIL_SECONDS = 1.6;
const MARGIN = 1.14;
const PICK_PIXELS = 14;

/** The share of a gap that closes in `seconds`, for something that takes about `lagSeconds` to follow. @param {number} seconds @param {number} lagSeconds */
const easing = (seconds, lagSeconds) => 1 - Math.exp(-seconds / lagSeconds);

/** The largest of 1, 2, 5, 10, 20, ... that is not above a length. @param {number} length */
function roundLength(length) {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([5, 2].find((factor) => factor * power <= length * 1.000001) ?? 1);
}

/** Clears a canvas and sizes it to its element, in CSS pixels. @param {HTMLCanvasElement} canvas */
function cleared(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

export class Picture {
  /** @type {Camera | null} */
  camera = null;
  #canvas;
  #map;
  #catalog;
  /** @type {Map<number, Dot>} */
  #dots = new Map();
  /** Where the place 0, 0 is on the canvas. */
  #origin = [0, 0];
  #pixelsPerMetre = 1;

  /** @param {HTMLCanvasElement} canvas @param {HTMLCanvasElement} map @param {Catalog} catalog */
  constructor(canvas, map, catalog) {
    this.#canvas = canvas;
    this.#map = map;
    this.#catalog = catalog;
  }

  /** Moves the dots and the camera towards the mirror. @param {Mirror} mirror @param {number} seconds @param {(entity: Entity) => string} shadeOf */
  follow(mirror, seconds, shadeOf) {
    const [glide, tail, fade] = [1.5 / this.#catalog.tickRateHz, TAIL_SECONDS, FADE_SECONDS].map((lag) =>
      easing(seconds, lag),
    );
    for (const dot of this.#dots.values()) dot.isPresent = false;
    for (const entity of mirror) {
      const { key, x, y } = entity;
      const dot = this.#dots.get(key) ?? { x, y, tailX: x, tailY: y, alpha: 0 };
      this.#dots.set(key, Object.assign(dot, { entity, shade: shadeOf(entity), isPresent: true }));
    }
    for (const [key, dot] of this.#dots) {
      dot.x += (dot.entity.x - dot.x) * glide;
      dot.y += (dot.entity.y - dot.y) * glide;
      dot.tailX += (dot.x - dot.tailX) * tail;
      dot.tailY += (dot.y - dot.tailY) * tail;
      dot.alpha += (Number(dot.isPresent) - dot.alpha) * fade;
      if (!dot.isPresent && dot.alpha < 0.03) this.#dots.delete(key);
    }
    if (!mirror.size && this.#dots.size) return;
    const wanted = this.#frameOf(mirror);
    this.camera ??= wanted;
    for (const part of /** @type {(keyof Camera)[]} */ (Object.keys(wanted))) {
      this.camera[part] += (wanted[part] - this.camera[part]) * easing(seconds, CAMERA_SECONDS);
    }
  }

  /** `ringedKeys` are marked. The colours come from the style sheet, so they follow light and dark. @param {number[]} ringedKeys */
  draw(ringedKeys) {
    if (!this.camera) return;
    const style = getComputedStyle(this.#canvas);
    const colours = new Map();
    /** @type {Palette} */
    const colour = (name) => colours.get(name) ?? colours.set(name, style.getPropertyValue(`--${name}`)).get(name);
    const pen = cleared(this.#canvas);
    this.#drawGround(pen, this.camera, colour);
    const radius = Math.min(
      5,
      Math.max(1.3, Math.min(this.#canvas.clientWidth, this.#canvas.clientHeight) / 9 / Math.sqrt(this.#dots.size)),
    );
    pen.lineCap = "round";
    for (const dot of this.#dots.values()) this.#drawDot(pen, dot, radius, colour(dot.shade));
    Object.assign(pen, { globalAlpha: 1, strokeStyle: colour("ink"), fillStyle: colour("ink"), lineWidth: 1.5 });
    const ringed = ringedKeys.flatMap((key) => this.#dots.get(key) ?? []);
    for (const dot of ringed) {
      pen.beginPath();
      pen.arc(...this.#toPixels(dot.x, dot.y), radius + 4, 0, 2 * Math.PI);
      pen.stroke();
    }
    drawLabels(pen, this.#onScreen([...ringed, ...this.#dots.values()]), radius + 8);
    this.#drawMap(colour);
  }

  /** The entity under a point of the canvas, if any, and those at the very same place. @param {number} left @param {number} top */
  entitiesAt(left, top) {
    /** @type {Entity[]} */
    let nearest = [];
    let nearestPixels = PICK_PIXELS;
    for (const dot of this.#dots.values()) {
      const [x, y] = this.#toPixels(dot.x, dot.y);
      const pixels = Math.hypot(x - left, y - top);
      if (!dot.isPresent) continue;
      if (dot.entity.x === nearest[0]?.x && dot.entity.y === nearest[0].y) nearest.push(dot.entity);
      else if (pixels < nearestPixels) [nearest, nearestPixels] = [[dot.entity], pixels];
    }
    return nearest;
  }

  /** The place that a point of the canvas shows. @param {number} left @param {number} top */
  placeAt(left, top) {
    const [originLeft, originTop] = this.#origin;
    return [(left - originLeft) / this.#pixelsPerMetre, (originTop - top) / this.#pixelsPerMetre];
  }

  /** The place that a point of the map shows. @param {number} left @param {number} top */
  placeOnMap(left, top) {
    const [x, y] = this.#catalog.axes;
    return [
      x.min + (left / this.#map.clientWidth) * (x.max - x.min),
      y.max - (top / this.#map.clientHeight) * (y.max - y.min),
    ];
  }

  /** @param {number} x @param {number} y @returns {[left: number, top: number]} */
  #toPixels(x, y) {
    const [originLeft, originTop] = this.#origin;
    return [originLeft + x * this.#pixelsPerMetre, originTop - y * this.#pixelsPerMetre];
  }

  /** @param {Dot[]} dots */
  #onScreen(dots) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    return dots.flatMap(({ entity, x, y, isPresent }) => {
      const [left, top] = this.#toPixels(x, y);
      return isPresent && left >= 0 && left <= width && top >= 0 && top <= height ? { entity, left, top } : [];
    });
  }

  /** The server does not say where a view is, so the picture frames what is in it, or else the whole space. @param {Mirror} mirror */
  #frameOf(mirror) {
    const [[x, width], [y, height]] = this.#catalog.axes.map((axis, i) => {
      let [low, high] = mirror.size ? [Infinity, -Infinity] : [axis.min, axis.max];
      for (const entity of mirror) {
        const value = i ? entity.y : entity.x;
        [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
      const least = Math.max(axis.step, (axis.max - axis.min) / (1 + mirror.size));
      return [(low + high) / 2, Math.max(high - low, least)];
    });
    return { x, y, width, height };
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Palette} colour */
  #drawGround(pen, camera, colour) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const [x, y] = this.#catalog.axes;
    this.#pixelsPerMetre = Math.min(width / camera.width, height / camera.height) / MARGIN;
    this.#origin = [width / 2 - camera.x * this.#pixelsPerMetre, height / 2 + camera.y * this.#pixelsPerMetre];
    const [left, top] = this.#toPixels(x.min, y.max);
    const [right, bottom] = this.#toPixels(x.max, y.min);
    const metres = roundLength(130 / this.#pixelsPerMetre);
    const pixels = metres * this.#pixelsPerMetre;
    Object.assign(pen, { globalAlpha: 1, fillStyle: colour("ground") });
    pen.fillRect(left, top, right - left, bottom - top);
    pen.fillStyle = colour("grid");
    for (let at = left % pixels; at < width; at += pixels) pen.fillRect(Math.round(at), 0, 1, height);
    for (let at = bottom % pixels; at < height; at += pixels) pen.fillRect(0, Math.round(at), width, 1);
    Object.assign(pen, { fillStyle: colour("muted"), font: "12px system-ui, sans-serif" });
    pen.fillRect(20, 38, pixels, 2);
    pen.fillText(`${Number(metres.toPrecision(1))} m`, 20, 30);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Dot} dot @param {number} radius @param {string} colour */
  #drawDot(pen, dot, radius, colour) {
    const head = this.#toPixels(dot.x, dot.y);
    const tail = this.#toPixels(dot.tailX, dot.tailY);
    const tailPixels = Math.hypot(head[0] - tail[0], head[1] - tail[1]);
    pen.fillStyle = pen.strokeStyle = colour;
    if (tailPixels > 1 && tailPixels < 120) {
      Object.assign(pen, { globalAlpha: dot.alpha * 0.32, lineWidth: radius * 1.5 });
      pen.beginPath();
      pen.moveTo(...tail);
      pen.lineTo(...head);
      pen.stroke();
    }
    pen.globalAlpha = dot.alpha;
    pen.beginPath();
    pen.arc(...head, radius, 0, 2 * Math.PI);
    pen.fill();
  }

  /** @param {Palette} colour */
  #drawMap(colour) {
    const pen = cleared(this.#map);
    const { clientWidth: width, clientHeight: height } = this.#map;
    const [x, y] = this.#catalog.axes;
    const across = width / (x.max - x.min || 1);
    const down = height / (y.max - y.min || 1);
    pen.fillStyle = colour("shade-0");
    for (const dot of this.#dots.values())
      pen.fillRect((dot.x - x.min) * across - 0.5, (y.max - dot.y) * down - 0.5, 1, 1);
  }
}
