// The list of the session's latest events, newest first.
import { byId, element, figure, inline, valueText } from "./dom.js";
/** @import { GameEvent } from "../client/event-queue.js" */

/** More than the 1,024 that follow a gap, so that the line about the gap stays listed. */
const LISTED_EVENTS = 1500;

/** @param {string} className @param {(Node | string)[]} children */
function addToFeed(className, ...children) {
  const feed = byId("feed");
  feed.prepend(element("li", { className }, ...children));
  feed.children[LISTED_EVENTS]?.remove();
}

/** @param {GameEvent} event */
export function showEvent({ type, tick, fields }) {
  const values = type.fields.flatMap(({ name }) => [
    " ",
    inline(name),
    ": ",
    element("samp", {}, inline(valueText(fields[name]))),
  ]);
  addToFeed("event", element("small", {}, `tick ${figure(tick)}`), element("b", {}, inline(type.name)), ...values);
}

/** @param {number} count */
export const showMissed = (count) => addToFeed("missed", `${figure(count)} ${count === 1 ? "event" : "events"} missed`);

/** Something about the session that explains the events around it. @param {string} note */
export const showNote = (note) => addToFeed("note", note);
