// Draws a mirror, and the view that it holds, on a canvas.
import { Camera } from "./camera.js";
import { cleared, easing, palette, roundDown } from "./canvas.js";
import { drawLabels } from "./labels.js";
import { edgesOf } from "./space-map.js";
import { reachOf } from "./viewpoint.js";
/** @import { Catalog } from "../client/catalog.js" */
/** @import { Entity, Mirror } from "../client/mirror.js" */
/** @import { Palette } from "./canvas.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

/** @typedef {{ entity: Entity, shade: string, isPresent: boolean, x: number, y: number, tailX: number, tailY: number, alpha: number }} Dot */

const FADE_SECONDS = 0.25;
/** A tail shows where an entity was about this long ago. */
const TAIL_SECONDS = 1.6;
const PICK_PIXELS = 14;
const CROSS_MARK = new Path2D("M4 0h8M-4 0h-8M0 4v8M0 -4v-8");
const ARROW_MARK = new Path2D("M6 0a6 6 0 1 0 0 .01H30m-7 -6l7 6l-7 6");

export class Picture {
  camera;
  #canvas;
  #catalog;
  #viewpoint;
  /** @type {Map<number, Dot>} */
  #dots = new Map();

  /** @param {HTMLCanvasElement} canvas @param {Catalog} catalog @param {Viewpoint} viewpoint */
  constructor(canvas, catalog, viewpoint) {
    this.camera = new Camera(catalog.axes);
    this.#canvas = canvas;
    this.#catalog = catalog;
    this.#viewpoint = viewpoint;
  }

  /** Moves the dots and the camera towards the mirror. @param {Mirror} mirror @param {number} seconds @param {(entity: Entity) => string} shadeOf @param {number} avatarKey */
  follow(mirror, seconds, shadeOf, avatarKey) {
    const [tail, fade] = [easing(seconds, TAIL_SECONDS), easing(seconds, FADE_SECONDS)];
    for (const dot of this.#dots.values()) dot.isPresent = false;
    for (const entity of mirror) {
      const { key, drawX: x, drawY: y } = entity;
      const dot = this.#dots.get(key) ?? { tailX: x, tailY: y, alpha: 0 };
      this.#dots.set(key, Object.assign(dot, { entity, x, y, shade: shadeOf(entity), isPresent: true }));
    }
    for (const [key, dot] of this.#dots) {
      dot.tailX += (dot.x - dot.tailX) * tail;
      dot.tailY += (dot.y - dot.tailY) * tail;
      dot.alpha += (Number(dot.isPresent) - dot.alpha) * fade;
      if (!dot.isPresent && dot.alpha < 0.03) this.#dots.delete(key);
    }
    this.#viewpoint.glide(seconds, this.#dots.get(avatarKey));
    const observers = this.#viewpoint.observers ?? [];
    // While a rebuild refills the mirror, there is nothing new to frame.
    if (mirror.size || !this.#dots.size) this.camera.follow(observers, mirror, seconds);
  }

  /** `ringedKeys` are marked. @param {number[]} ringedKeys */
  draw(ringedKeys) {
    const colour = palette();
    const pen = cleared(this.#canvas);
    this.camera.fit(this.#canvas.clientWidth, this.#canvas.clientHeight);
    this.#drawGround(pen, colour);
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
      pen.arc(...this.camera.toPixels(dot.x, dot.y), radius + 4, 0, 2 * Math.PI);
      pen.stroke();
    }
    drawLabels(pen, this.#onScreen([...ringed, ...this.#dots.values()]), radius + 8);
    this.#drawViewpoint(pen, colour);
  }

  /** The entity under a point of the canvas, if any, and those at the very same place. @param {number} left @param {number} top */
  entitiesAt(left, top) {
    /** @type {Entity[]} */
    let nearest = [];
    let nearestPixels = PICK_PIXELS;
    for (const dot of this.#dots.values()) {
      const [x, y] = this.camera.toPixels(dot.x, dot.y);
      const pixels = Math.hypot(x - left, y - top);
      if (!dot.isPresent) continue;
      if (dot.entity.x === nearest[0]?.x && dot.entity.y === nearest[0].y) nearest.push(dot.entity);
      else if (pixels < nearestPixels) [nearest, nearestPixels] = [[dot.entity], pixels];
    }
    return nearest;
  }

  /** @param {Dot[]} dots */
  #onScreen(dots) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    return dots.flatMap(({ entity, x, y, isPresent }) => {
      const [left, top] = this.camera.toPixels(x, y);
      return isPresent && left >= 0 && left <= width && top >= 0 && top <= height ? { entity, left, top } : [];
    });
  }

  /** @param {CanvasRenderingContext2D} pen @param {Palette} colour */
  #drawGround(pen, colour) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const [x, y] = this.#catalog.axes;
    const [left, top] = this.camera.toPixels(x.min, y.max);
    const [right, bottom] = this.camera.toPixels(x.max, y.min);
    const metres = roundDown(130 / this.camera.pixelsPerMetre);
    const pixels = metres * this.camera.pixelsPerMetre;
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
    const head = this.camera.toPixels(dot.x, dot.y);
    const tail = this.camera.toPixels(dot.tailX, dot.tailY);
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

  /** The edge of each observer, and at the viewpoint a cross or an arrow. @param {CanvasRenderingContext2D} pen @param {Palette} colour */
  #drawViewpoint(pen, colour) {
    const { observers, headingRadians, followsAvatar } = this.#viewpoint;
    if (!observers?.length) return;
    Object.assign(pen, { strokeStyle: colour("shade-none"), lineWidth: 1 });
    pen.stroke(edgesOf(observers, this.camera.matrix));
    if (followsAvatar || reachOf(observers[0])[0] === Infinity) return;
    const mark = headingRadians === null ? CROSS_MARK : ARROW_MARK;
    pen.translate(...this.camera.toPixels(observers[0].x, observers[0].y));
    pen.rotate(-(headingRadians ?? 0));
    Object.assign(pen, { strokeStyle: colour("ground"), lineWidth: 6, lineJoin: "round" });
    pen.stroke(mark);
    Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 2 });
    pen.stroke(mark);
  }
}
