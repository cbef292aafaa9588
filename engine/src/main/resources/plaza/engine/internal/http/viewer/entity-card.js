// The card that shows the fields of the entities under the pointer.
import { byId, entityRows } from "./dom.js";
/** @import { Picture } from "./picture.js" */

const LISTED_ENTITIES = 3;

export class EntityCard {
  /** @type {[left: number, top: number] | null} */
  #pointer = null;

  constructor() {
    const canvas = byId("picture");
    canvas.onpointermove = canvas.onpointerdown = (event) => (this.#pointer = [event.offsetX, event.offsetY]);
    // A finger leaves as soon as it is lifted, and what it touched must stay to be read.
    canvas.onpointerleave = ({ pointerType }) => (this.#pointer = pointerType === "touch" ? this.#pointer : null);
  }

  /** Gives the key of the entity that is pointed at, or -1. @param {Picture} picture */
  show(picture) {
    const card = byId("entity");
    const entities = this.#pointer ? picture.entitiesAt(...this.#pointer) : [];
    card.hidden = !entities.length;
    if (card.hidden || !this.#pointer) return -1;
    card.replaceChildren(...entities.slice(0, LISTED_ENTITIES).flatMap(entityRows));
    const left = Math.min(this.#pointer[0] + 16, byId("picture").clientWidth - card.offsetWidth - 8);
    const top = Math.min(this.#pointer[1] + 16, byId("picture").clientHeight - card.offsetHeight - 8);
    card.style.translate = `${Math.max(0, left)}px ${Math.max(0, top)}px`;
    return entities[0].key;
  }
}
