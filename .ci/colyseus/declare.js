// Declares a class of state in the one way that every version of Colyseus takes.
import { type, view } from "@colyseus/schema";

/** @typedef {Record<string, any>} Instance An object of a class that is declared at run time. */

/** @type {(parent: any, fields: Record<string, any>, inViews?: string[]) => new (values?: Instance) => Instance} */
export function declare(parent, fields, inViews = []) {
  const declared = class extends parent {};
  for (const [name, kind] of Object.entries(fields)) type(kind)(declared.prototype, name);
  for (const name of inViews) view()(declared.prototype, name);
  return declared;
}
