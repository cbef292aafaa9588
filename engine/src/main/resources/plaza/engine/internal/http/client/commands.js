// Turns what a page gives to `send` into a command's bytes, or says what is wrong with it.
import { blob, toUtf8, u64, varint } from "./bytes.js";
/** @import { Catalog, Command, Field } from "./catalog.js" */

/** @param {{ name: string }[]} list */
const namesOf = (list) => list.map(({ name }) => name).join(", ");

/** @param {unknown} value */
const quoted = (value) =>
  typeof value === "string" ? JSON.stringify(value) : Object(value) === value ? "an object" : String(value);

/**
 * Gives the command's bytes from its type on. It is found by name, as the page may have kept it from an earlier catalog.
 * @param {Catalog} catalog @param {string | Command} nameOrCommand @param {unknown[]} given
 */
export function encodeCommand({ commands }, nameOrCommand, given) {
  const isByName = typeof nameOrCommand === "string";
  const name = isByName ? nameOrCommand : nameOrCommand?.name;
  const command = commands.find((it) => it.name === name);
  if (!command)
    throw new TypeError(`There is no command ${quoted(name)}. This world has: ${namesOf(commands) || "none"}.`);
  const values = isByName ? inOrder(command, given[0] ?? {}) : given;
  const bytes = command.fields.flatMap((field, i) =>
    encodeArgument(field, values[i], `The argument ${field.name} of ${name}`),
  );
  return { isReliable: command.isReliable, bytes: [commands.indexOf(command), ...bytes] };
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
    return blob(utf8);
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
    return u64(whole);
  }
  if (Number.isNaN(Number(value))) throw new TypeError(`${subject} must be a number, not ${quoted(value)}.`);
  return varint(field.encode(Number(value)));
}
