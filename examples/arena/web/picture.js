// Draws the arena around the avatar, in metres.
import { labelOf } from "./panels.js";
/** @import { Client, Entity } from "plaza-client" */

/** These three are as in Arena.java. */
const SIDE_METRES = 150;
const VIEW_METRES = 60;
const RANGE_METRES = 30;
const GRID_METRES = 10;
const PLAYER_METRES = 1.4;
const FLASH_MILLIS = 150;
const TEAM_COLOURS = ["#5aa9ff", "#ffa04d"];
const INK = "#e6eaf0";

export class Picture {
  #canvas;
  #context;
  #centre = { x: SIDE_METRES / 2, y: SIDE_METRES / 2 };
  #shot = { angle: 0, millis: -Infinity };
  #hitMillis = -Infinity;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /** Shows a shot at once. Its bullet comes a round trip later. @param {number} angle */
  flash(angle) {
    this.#shot = { angle, millis: performance.now() };
  }

  markHit() {
    this.#hitMillis = performance.now();
  }

  /** @param {Client} client @param {number} aim @param {boolean} isSmooth */
  draw({ mirror, avatar }, aim, isSmooth) {
    const placeOf = (/** @type {Entity} */ it) => (isSmooth ? { x: it.drawX, y: it.drawY } : { x: it.x, y: it.y });
    if (avatar) this.#centre = placeOf(avatar);
    this.#drawFloor();
    if (avatar) this.#drawAim(aim);
    for (const entity of mirror ?? []) {
      const { x, y } = placeOf(entity);
      this.#context.save();
      this.#context.translate(x, y);
      this.#drawEntity(entity, entity === avatar);
      this.#context.restore();
    }
  }

  /** The scale puts the window's corners at the edge of the view, so nothing appears from nowhere. */
  #drawFloor() {
    const [canvas, context] = [this.#canvas, this.#context];
    const [width, height] = [innerWidth, innerHeight].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const scale = Math.hypot(width, height) / 2 / VIEW_METRES;
    context.resetTransform();
    context.fillStyle = "#0b0e13";
    context.fillRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, width / 2 - scale * this.#centre.x, height / 2 - scale * this.#centre.y);
    context.fillStyle = "#1a202b";
    context.fillRect(0, 0, SIDE_METRES, SIDE_METRES);
    context.fillStyle = "#2b3444";
    for (let metres = 0; metres <= SIDE_METRES; metres += GRID_METRES) {
      context.fillRect(metres - 0.06, 0, 0.12, SIDE_METRES);
      context.fillRect(0, metres - 0.06, SIDE_METRES, 0.12);
    }
  }

  /** @param {number} aim */
  #drawAim(aim) {
    const strengthSince = (/** @type {number} */ millis) =>
      Math.max(0, 1 - (performance.now() - millis) / FLASH_MILLIS);
    this.#drawRay(aim, "#ffffff", 0.15, 0.12);
    this.#drawRay(this.#shot.angle, "#fff2b0", strengthSince(this.#shot.millis), 0.25);
    this.#drawRay(aim, "#ff5566", strengthSince(this.#hitMillis), 0.35);
  }

  /** @param {number} angle @param {string} strokeStyle @param {number} globalAlpha @param {number} lineWidth */
  #drawRay(angle, strokeStyle, globalAlpha, lineWidth) {
    const context = Object.assign(this.#context, { strokeStyle, globalAlpha, lineWidth });
    const { x, y } = this.#centre;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + RANGE_METRES * Math.cos(angle), y + RANGE_METRES * Math.sin(angle));
    context.stroke();
    context.globalAlpha = 1;
  }

  /** @param {Entity} entity @param {boolean} isAvatar */
  #drawEntity({ type, fields }, isAvatar) {
    const context = this.#context;
    const teamColour = TEAM_COLOURS[Number(fields.team)];
    if (type.name === "ammo_box") {
      context.fillStyle = "#8fd672";
      context.fillRect(-0.8, -0.8, 1.6, 1.6);
    } else if (type.name === "cloak") {
      this.#drawRing(0.9, "#c79bff");
    } else if (type.name === "bullet") {
      this.#drawDisc(0.45, teamColour);
    } else if (type.name === "player") {
      context.globalAlpha = fields.cloaked || fields.away ? 0.4 : 1;
      this.#drawDisc(PLAYER_METRES, teamColour);
      if (isAvatar) this.#drawRing(PLAYER_METRES, INK);
      context.fillRect(-PLAYER_METRES, 2, (2 * PLAYER_METRES * Number(fields.health)) / 100, 0.35);
      // Browsers lay out a font of one unit badly, so the label is drawn at ten times the scale.
      context.scale(0.1, 0.1);
      Object.assign(context, { fillStyle: INK, font: "11px system-ui, sans-serif", textAlign: "center" });
      context.fillText(labelOf(fields.name), 0, -22);
    }
  }

  /** @param {number} radius @param {string} fillStyle */
  #drawDisc(radius, fillStyle) {
    const context = Object.assign(this.#context, { fillStyle });
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.fill();
  }

  /** @param {number} radius @param {string} strokeStyle */
  #drawRing(radius, strokeStyle) {
    const context = Object.assign(this.#context, { strokeStyle, lineWidth: 0.3 });
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.stroke();
  }
}
