// Steering and teleporting, in a world that has those commands.
import { byId, element, figure } from "./dom.js";
import { compassPoint } from "./viewpoint.js";
/** @import { Catalog, Command } from "../client/catalog.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Receipts } from "./receipts.js" */
/** @import { SpaceMap } from "./space-map.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

const KEYS_BY_QUARTER_TURNS = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"];

/** The catalog's command with a name, if it takes that many numbers. @param {Catalog} catalog @param {string} name @param {number} arity */
const commandOfNumbers = ({ commands }, name, arity) =>
  commands.find((it) => it.name === name && it.fields.length === arity && !it.fields.some((field) => field.isWide));

/**
 * Takes the place of any earlier controls.
 * @param {Receipts} receipts @param {{ catalog: Catalog, camera: Camera, map: SpaceMap, viewpoint: Viewpoint }} view
 */
export function attachControls(receipts, { catalog, camera, map, viewpoint }) {
  const steer = commandOfNumbers(catalog, "steer", 1);
  const teleport = commandOfNumbers(catalog, "teleport", 2);
  const picture = byId("picture");
  byId("steer-hint").hidden = !steer;
  byId("teleport-hint").hidden = !teleport;

  /** @param {Command} command @param {number[]} values @param {string} words @param {number | null} headingRadians */
  function issue(command, values, words, headingRadians) {
    const line = element("span", {});
    byId("receipt").replaceChildren(line);
    receipts.send(command, values, ({ tone, text }) => {
      Object.assign(line, { className: tone, textContent: `${words}. ${text}` });
      if (tone === "good") viewpoint.redirect(headingRadians);
    });
  }

  /** @param {number} radians */
  function steerTo(radians) {
    if (steer) issue(steer, [(radians + 2 * Math.PI) % (2 * Math.PI)], `Steer ${compassPoint(radians)}`, radians);
  }

  /** @param {number[]} place */
  function teleportTo(place) {
    const [x, y] = catalog.axes.map(({ min, max }, i) => Math.min(max, Math.max(min, place[i])));
    if (teleport) issue(teleport, [x, y], `Teleport to x ${figure(x)}, y ${figure(y)}`, null);
  }

  picture.onclick = ({ offsetX, offsetY }) => {
    const [from] = viewpoint.observers ?? [];
    const [left, top] = from ? camera.toPixels(from.x, from.y) : [picture.clientWidth / 2, picture.clientHeight / 2];
    steerTo(Math.atan2(top - offsetY, offsetX - left));
  };
  picture.ondblclick = ({ offsetX, offsetY }) => teleportTo(camera.placeAt(offsetX, offsetY));
  byId("map").onclick = ({ offsetX, offsetY }) => teleportTo(map.placeAt(offsetX, offsetY));
  document.onkeydown = (event) => {
    const quarterTurns = KEYS_BY_QUARTER_TURNS.indexOf(event.key);
    if (!steer || quarterTurns < 0 || event.altKey || event.metaKey) return;
    if (document.activeElement?.matches("select, input, #feed")) return;
    event.preventDefault();
    if (!event.repeat) steerTo((quarterTurns * Math.PI) / 2);
  };
}
