// What every drawing on the page needs.

/** @typedef {(name: string) => string} Palette */

/** Clears a canvas and sizes it to its element, in CSS pixels. @param {HTMLCanvasElement} canvas */
export function cleared(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  return pen;
}

/** The style sheet's colours as they are now, light or dark. @returns {Palette} */
export function palette() {
  const style = getComputedStyle(document.body);
  const colours = new Map();
  return (name) => colours.get(name) ?? colours.set(name, style.getPropertyValue(`--${name}`)).get(name);
}

/** The largest of 1, 2, 5, 10, 20, ... that is not above a number. @param {number} value */
export function roundDown(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([5, 2].find((factor) => factor * power <= value * 1.000001) ?? 1);
}

/** The share of a gap that closes in `seconds`, for something that takes about `lagSeconds` to follow. @param {number} seconds @param {number} lagSeconds */
export const easing = (seconds, lagSeconds) => 1 - Math.exp(-seconds / lagSeconds);
