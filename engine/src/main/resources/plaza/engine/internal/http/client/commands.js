// Turns what a page gives to `send` into a command's bytes, or says what is wrong with it.
import { blob, toUtf8, u64, varint } from "./bytes.js";
/** @import { Catalog, Command, Field, Value } from "./catalog.js" */

/**
 * @typedef {object} SentCommand
 * @property {string} name
 * @property {boolean} isReliable
 * @property {Record<string, Value>} fields Its arguments, with the numbers rounded as the server will have them.
 * @property {number[]} bytes From its type on.
 */

/** @param {{ name: string }[]} list */
const namesOf = (list) => list.map(({ name }) => name).join(", ");

/** @param {unknown} value */
const quoted = (value) =>
  typeof value === "string" ? JSON.stringify(value) : Object(value) === value ? "an object" : String(value);

/** @param {Catalog} catalog @param {string} name */
export function findCommand({ commands }, name) {
  const command = commands.find((it) => it.name === name);
  if (command) return command;
  throw new TypeError(`There is no command ${quoted(name)}. This world has: ${namesOf(commands) || "none"}.`);
}

/**
 * The command is found by name, as the page may have kept it from an earlier catalog.
 * @param {Catalog} catalog @param {string | Command} nameOrCommand @param {unknown[]} given @returns {SentCommand}
 */
export function encodeCommand(catalog, nameOrCommand, given) {
  const isByName = typeof nameOrCommand === "string";
  const command = findCommand(catalog, isByName ? nameOrCommand : nameOrCommand?.name);
  const { name, isReliable, fields } = command;
  const values = isByName ? inOrder(command, given[0] ?? {}) : given;
  const encoded = fields.map((field, i) => encodeArgument(field, values[i], `The argument ${field.name} of ${name}`));
  return {
    name,
    isReliable,
    fields: Object.fromEntries(fields.map((field, i) => [field.name, encoded[i].value])),
    bytes: [catalog.commands.indexOf(command), ...encoded.flatMap(({ bytes }) => bytes)],
  };
}

/** @param {Command} command @param {{}} byName */
function inOrder({ name, fields }, byName) {
  const usage = `Write send(${quoted(name)}${fields.length ? `, { ${namesOf(fields)} }` : ""}).`;
  if (typeof byName !== "object" || Array.isArray(byName))
    throw new TypeError(`${name} takes its arguments by name. ${usage}`);
  const values = new Map(Object.entries(byName));
  const unknown = [...values.keys()].find((key) => !fields.some((field) => field.name === key));
  if (unknown !== undefined) throw new TypeError(`${name} has no argument ${quoted(unknown)}. ${usage}`);
  return fields.map((field) => values.get(field.name) ?? undefined);
}

/** A number is clamped, but a player's words are never cut short. @param {Field} field @param {unknown} value @param {string} subject */
function encodeArgument(field, value, subject) {
  if (value === undefined) throw new TypeError(`${subject} is missing.`);
  if (field.kind === "text") {
    if (typeof value !== "string") throw new TypeError(`${subject} must be a string, not ${quoted(value)}.`);
    const utf8 = toUtf8(value);
    if (utf8.length > field.max)
      throw new RangeError(`${subject} takes at most ${field.max} bytes of UTF-8, not ${utf8.length}. Shorten it.`);
    return { value, bytes: blob(utf8) };
  }
  if (field.kind === "int64") {
    const isExact = typeof value === "number" ? Number.isSafeInteger(value) : /^-?\d+$/.test(String(value));
    if (!isExact)
      throw new TypeError(
        `${subject} must be a whole number, and past 2^53 a BigInt or a string, not ${quoted(value)}.`,
      );
    const whole = BigInt(String(value));
    if (whole !== BigInt.asIntN(64, whole))
      throw new RangeError(`${subject} must be from -2^63 to 2^63 - 1, not ${whole}.`);
    return { value: whole, bytes: u64(whole) };
  }
  if (Number.isNaN(Number(value))) throw new TypeError(`${subject} must be a number, not ${quoted(value)}.`);
  const code = field.encode(Number(value));
  return { value: field.kind === "boolean" ? code > 0 : field.clamp(field.decode(code)), bytes: varint(code) };
}
