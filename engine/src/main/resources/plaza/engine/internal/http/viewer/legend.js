// The choice of what colours the entities, and the count of each colour.
import { fromCode } from "../client/catalog.js";
import { byId, element, figure, inline, printable, row, valueText } from "./dom.js";
/** @import { Catalog } from "../client/catalog.js" */
/** @import { Entity } from "../client/mirror.js" */

/** @typedef {{ name: string, labels: string[], groupOf: (entity: Entity) => number }} Colouring An entity in no group gives -1. */

const SHADES = 8;

/** @param {number} group */
const shade = (group) => `shade-${group < 0 ? "none" : group % SHADES}`;

/** The ways to colour entities: by their type, and by each field that has few values. @param {Catalog} catalog @returns {Colouring[]} */
function colouringsOf({ types }) {
  /** @type {Colouring} */
  const byType = {
    name: "type",
    labels: types.map((type) => type.name),
    groupOf: (entity) => types.indexOf(entity.type),
  };
  const byField = types.flatMap((type) =>
    type.fields.flatMap((field, i) =>
      field.isWide || field.isOwnerOnly || field.maxCode >= 2 * SHADES
        ? []
        : {
            name: types.length > 1 ? `${type.name}: ${field.name}` : field.name,
            labels: Array.from({ length: field.maxCode + 1 }, (_, code) =>
              valueText(fromCode(field, BigInt(code)).value),
            ),
            groupOf: (/** @type {Entity} */ entity) => (entity.type === type ? Number(entity.codes[i + 1]) : -1),
          },
    ),
  );
  return types.length > 1 ? [byType, ...byField] : [...byField, byType];
}

export class Legend {
  #choice = /** @type {HTMLSelectElement} */ (byId("colouring"));
  #colourings;

  /** It keeps the choice that was made before, if the catalog still has it. @param {Catalog} catalog */
  constructor(catalog) {
    const chosen = this.#choice.value;
    this.#colourings = colouringsOf(catalog);
    this.#choice.replaceChildren(
      ...this.#colourings.map(({ name }) => new Option(printable(name), name, false, name === chosen)),
    );
  }

  /** Gives the name, in the style sheet, of each entity's colour. @returns {(entity: Entity) => string} */
  get shadeOf() {
    const { groupOf } = this.#colourings[this.#choice.selectedIndex];
    return (entity) => shade(groupOf(entity));
  }

  /** @param {Iterable<Entity>} entities */
  show(entities) {
    const { labels, groupOf } = this.#colourings[this.#choice.selectedIndex];
    const counts = labels.map(() => 0);
    for (const entity of entities) if (groupOf(entity) >= 0) counts[groupOf(entity)]++;
    byId("legend").replaceChildren(
      ...labels.flatMap((label, group) =>
        counts[group] ? row([element("i", { className: shade(group) }), inline(label)], figure(counts[group])) : [],
      ),
    );
  }
}
