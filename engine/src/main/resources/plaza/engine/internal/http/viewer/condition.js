// Decides whether what the page shows is live, and puts that into words.
import { clockTime, figure, printable } from "./dom.js";
/** @import { Client } from "../client/client.js" */
/** @import { ServerWatch } from "./server-watch.js" */

/**
 * @typedef {object} Condition
 * @property {string} state
 * @property {string} title
 * @property {string} [why] Only a session that is not live has one.
 */

const REFUSED = 4003;
/** With two ticks and a ping, the silence that is worth a word. */
const GRACE_MILLIS = 1500;
/** A world where nothing moves still sends a frame about this often. */
const QUIET_FRAME_MILLIS = 1000;
const LIVE_TITLES = { filling: "Filling the view", verified: "Mirror verified", rebuilding: "Rebuilding" };

/** @param {number} millis */
const duration = (millis) => (millis < 120_000 ? `${figure(millis / 1000)} s` : `${figure(millis / 60_000)} minutes`);

/** @param {Client} client */
const ticksPerFrame = ({ frame }) => 2 ** (frame?.rateClass ?? 0);

export class ConditionWatch {
  #counts = { bytes: 0, frames: 0 };
  #checkedMillis = performance.now();
  #heardMillis = performance.now();
  /** When a frame was last played, or the page could first have played one. */
  #playedMillis = performance.now();
  #client;
  #server;
  #hasToken;

  /** @param {Client} client @param {ServerWatch} server @param {boolean} hasToken */
  constructor(client, server, hasToken) {
    this.#client = client;
    this.#server = server;
    this.#hasToken = hasToken;
    client.on("welcome", () => (this.#playedMillis = performance.now()));
  }

  /** Call it several times a second. @returns {Condition} */
  check() {
    const now = performance.now();
    const { bytes, frames } = this.#client.counts;
    const wasAsleep = document.hidden || now - this.#checkedMillis > GRACE_MILLIS;
    if (bytes !== this.#counts.bytes) this.#heardMillis = now;
    if (frames !== this.#counts.frames || wasAsleep) this.#playedMillis = now;
    this.#counts = { bytes, frames };
    this.#checkedMillis = now;
    return this.#describe(now);
  }

  /** What else the reader should know about the server and the session. @param {boolean} isLive */
  notices(isLive) {
    const { restartedAt, current } = this.#server;
    const ticks = ticksPerFrame(this.#client);
    return [
      restartedAt && `This is a new server, which started at ${clockTime(restartedAt)}.`,
      current?.draining && "The server is draining, and admits nobody new.",
      isLive &&
        ticks > 1 &&
        `This session fell behind, so the server has lowered its rate to a frame every ${ticks} ticks.`,
      isLive && current?.view?.degraded && "The server has cut this view short, so some entities are left out.",
    ].filter((notice) => typeof notice === "string");
  }

  /** @param {number} now @returns {Condition} */
  #describe(now) {
    const { state, lastClose, catalog, silentMillis } = this.#client;
    const close = `${printable(lastClose?.reason || "the connection was lost")} (${lastClose?.code})`;
    const silence = `The server has been silent for ${duration(now - this.#heardMillis)}.`;
    if (this.#server.isTokenRefused) {
      return this.#hasToken
        ? {
            state: "locked",
            title: "Wrong token",
            why: "That is not the token that this plaza server was started with.",
          }
        : { state: "locked", title: "Token needed", why: "Give the token that this plaza server was started with." };
    }
    if (state === "closed") return { state, title: lastClose?.code === REFUSED ? "Refused" : "Closed", why: close };
    if (this.#server.current?.stuck) {
      return {
        state: "silent",
        title: "The tick is stuck",
        why: "The server answers, but its world does not move. /stats says where it is stuck.",
      };
    }
    if (state === "reconnecting")
      return { state, title: "Reconnecting", why: `${silence} The last connection ended: ${close}.` };
    if (state === "connecting" || !catalog)
      return { state, title: "Connecting", why: "Waiting for the server to admit this page." };
    if (document.hidden) {
      return this.#server.current
        ? { state: "hidden", title: "Paused", why: "The picture waits while this tab is hidden. The charts go on." }
        : { state: "silent", title: "Nothing is arriving", why: "The server does not answer." };
    }
    const tickMillis = 1000 / catalog.tickRateHz;
    if (silentMillis > GRACE_MILLIS + 2 * tickMillis + 1000 / catalog.pingHz) {
      return {
        state: "silent",
        title: "Nothing is arriving",
        why: `${silence} It has stopped, or the link to it is down.`,
      };
    }
    if (now - this.#playedMillis > GRACE_MILLIS + QUIET_FRAME_MILLIS + 2 * tickMillis * ticksPerFrame(this.#client)) {
      return {
        state: "stalled",
        title: "Stalled",
        why: `The server answers, but has sent this session no frame for ${duration(now - this.#playedMillis)}.`,
      };
    }
    return { state, title: LIVE_TITLES[state] };
  }
}
