// The words and figures around the picture. Players write names and lines, so those go only into textContent.
import { byId } from "./dom.js";
/** @import { Client, Entity, GameEvent, Value } from "plaza-client" */

const TEAMS = ["Blue", "Orange"];
const FEED_LINES = 6;
const QUIET_NOTICE_MILLIS = 1500;

/** A bot's name is its number. @param {Value | undefined} name */
export const labelOf = (name) => String(name).replace(/^\d+\b/, "bot $&");

/** @param {GameEvent} event */
export function showEvent({ type, fields }) {
  if (type.name === "chat")
    addToFeed(fields.name === "arena" ? labelOf(fields.line) : `${labelOf(fields.name)}: ${fields.line}`);
  if (type.name === "kill") addToFeed(`${labelOf(fields.name)} shot ${labelOf(fields.victim)}`);
  if (type.name === "victory") addToFeed(`${TEAMS[Number(fields.team)]} wins the match!`);
}

/** @param {Client} client */
export function showStatus(client) {
  setText("notice", noticeOf(client));
  setText("round-trip", client.rttMicros === null ? "" : `${Math.round(client.rttMicros / 1000)} ms`);
  for (const { type, fields } of client.mirror ?? []) {
    if (type.name === "score") setText(`points-${fields.team}`, String(fields.points));
  }
  if (client.avatar) showPlayer(client.avatar);
}

/** @param {Entity} avatar */
function showPlayer({ fields: { team, health, ammo, cloaked } }) {
  setText("team", `You play for ${TEAMS[Number(team)]}${cloaked ? ", cloaked" : ""}`);
  setText("ammo", String(ammo));
  byId("team").className = `team-${team}`;
  byId("health").value = String(health);
}

/** @param {Client} client */
function noticeOf({ state, lastClose, silentMillis, avatar }) {
  if (state === "closed") return `Disconnected: ${lastClose?.reason}`;
  if (state === "reconnecting") return "The connection is lost. Trying again…";
  if (silentMillis > QUIET_NOTICE_MILLIS) return "Nothing is arriving from the server…";
  if (!avatar) return "Connecting…";
  return avatar.fields.ammo === 0 ? "Out of ammunition. Run over a square." : "";
}

/** @param {string} line */
function addToFeed(line) {
  const feed = byId("feed");
  feed.append(Object.assign(document.createElement("li"), { textContent: line }));
  if (feed.childElementCount > FEED_LINES) feed.firstElementChild?.remove();
}

/** An element that is left alone needs no new layout. @param {string} id @param {string} text */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
