// Puts values into the page. Whatever a server or a player has written goes in through `inline`.
/** @import { Field, Value } from "../client/catalog.js" */
/** @import { Entity } from "../client/mirror.js" */

/** These would break a line or turn it round. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** What stands in place of a figure that is not known, or no longer true. */
export const NO_FIGURE = "–";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A text with its control characters spelled out. @param {string} text */
export const printable = (text) =>
  text.replace(CONTROLS, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A text whose direction does not affect its neighbours. @param {string} text */
export const inline = (text) => element("bdi", {}, printable(text));

/** Leaves a text that is the same alone, so that it stays selected and is not read out again. @param {string} id @param {string} text */
export function showText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {number | Date} time */
export const clockTime = (time) => new Date(time).toLocaleTimeString();

/** @param {number} value */
export const figure = (value, digits = 0) =>
  value.toLocaleString("en-US", { maximumFractionDigits: digits, signDisplay: "negative" });

/** A 64-bit integer is an id, so it keeps every digit and has no separators. @param {Value} value */
export const valueText = (value) => (typeof value === "number" ? figure(value, 3) : String(value));

/** One row of a description list. @param {(Node | string)[]} name @param {Node | string} value */
export const row = (name, value) => [element("dt", {}, ...name), element("dd", {}, value)];

/** A row for each field that the session knows. @param {{ type: { fields: Field[] }, fields: Record<string, Value | undefined> }} entity */
const fieldRows = ({ type, fields }) =>
  type.fields.flatMap(({ name, isOwnerOnly }) => {
    const value = fields[name];
    const note = isOwnerOnly ? [element("small", {}, "private")] : [];
    return value === undefined ? [] : row([inline(name), ...note], inline(valueText(value)));
  });

/** @param {Entity} entity */
export const entityRows = (entity) => [
  ...row([element("b", {}, inline(entity.type.name))], `#${entity.key}`),
  ...row(["position"], `${figure(entity.x, 2)}, ${figure(entity.y, 2)}`),
  ...fieldRows(entity),
];
