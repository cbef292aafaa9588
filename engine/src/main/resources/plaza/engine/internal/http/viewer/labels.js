// Writes names beside the dots of a picture.
import { printable } from "./dom.js";
/** @import { Entity } from "../client/mirror.js" */

/** More would hide the entities. */
const MAX_LABELS = 100;
const LABEL_CHARACTERS = 20;
const LABEL_WIDTH_PIXELS = 160;
const LABEL_HEIGHT_PIXELS = 16;

/** An entity's first text that is not empty, cut to fit beside it. @param {Entity} entity */
function labelOf({ type, fields }) {
  const field = type.fields.find(({ name, kind }) => kind === "text" && fields[name]);
  if (!field) return "";
  const characters = [...printable(String(fields[field.name]))];
  return characters.slice(0, LABEL_CHARACTERS).join("") + (characters.length > LABEL_CHARACTERS ? "…" : "");
}

/**
 * Leaves out any label that would cover an earlier one, and keeps each inside its own box.
 * @param {CanvasRenderingContext2D} pen @param {{ entity: Entity, left: number, top: number }[]} dots @param {number} gapPixels
 */
export function drawLabels(pen, dots, gapPixels) {
  /** @type {DOMRect[]} */
  const boxes = [];
  for (const { entity, left, top } of dots) {
    const label = labelOf(entity);
    if (!label) continue;
    const width = Math.min(LABEL_WIDTH_PIXELS, pen.measureText(label).width);
    const fitsRight = left + gapPixels + width <= pen.canvas.clientWidth;
    const box = new DOMRect(
      fitsRight ? left + gapPixels : left - gapPixels - width,
      top - LABEL_HEIGHT_PIXELS / 2,
      width,
      LABEL_HEIGHT_PIXELS,
    );
    if (boxes.some((it) => it.left < box.right && box.left < it.right && it.top < box.bottom && box.top < it.bottom))
      continue;
    pen.save();
    pen.beginPath();
    pen.rect(box.x, box.y, box.width, box.height);
    pen.clip();
    pen.textBaseline = "middle";
    pen.fillText(label, box.x, top, width);
    pen.restore();
    if (boxes.push(box) === MAX_LABELS) return;
  }
}
