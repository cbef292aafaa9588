// The figures of this page's own session.
import { NO_FIGURE, byId, clockTime, element, entityRows, figure, row, showText } from "./dom.js";
/** @import { Client } from "../client/client.js" */

const RATE_MILLIS = 2000;
const LISTED_RECOVERIES = 5;

/** @param {bigint} digest */
const hex = (digest) => digest.toString(16).padStart(16, "0");

/** @param {string} text */
function logRecovery(text) {
  const log = byId("recoveries");
  log.prepend(element("li", {}, element("time", {}, clockTime(Date.now())), text));
  log.children[LISTED_RECOVERIES]?.remove();
}

export class SessionPanel {
  /** The counts over the last `RATE_MILLIS` for which the session was live. @type {{ millis: number, bytes: number, frames: number }[]} */
  #recent = [];
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    client.on("rebuild", (cause) => logRecovery(`Rebuilt: ${cause}`));
    client.on("close", ({ code }) => logRecovery(`Disconnected: ${code}`));
    client.on("welcome", ({ isResumed }) => logRecovery(isResumed ? "Resumed" : "Joined"));
    byId("corrupt").onclick = () => {
      const [first] = client.mirror ?? [];
      if (first) client.mirror?.remove(first.key);
    };
  }

  /** Of a session that is not live, only the totals are shown. @param {boolean} isLive */
  show(isLive) {
    const { counts, frame, mirror, avatarKey, rttMicros } = this.#client;
    for (const [name, count] of Object.entries(counts))
      document.querySelector(`[data-count=${name}]`)?.replaceChildren(figure(count));
    const live = isLive && frame && mirror ? { frame, mirror } : null;
    const avatar = live && this.#client.avatar;
    showText("entities", live ? figure(live.mirror.size) : NO_FIGURE);
    showText("rtt", live && rttMicros !== null ? figure(rttMicros / 1000, 1) : NO_FIGURE);
    showText("tick", live ? figure(live.frame.tick) : NO_FIGURE);
    showText("server-digest", live ? hex(live.frame.keyDigest) : NO_FIGURE);
    showText("mirror-digest", live ? hex(live.mirror.keyDigest) : NO_FIGURE);
    byId("corrupt").toggleAttribute("disabled", !live?.mirror.size);
    byId("avatar").hidden = avatarKey < 0;
    byId("avatar-fields").replaceChildren(
      ...(avatar ? entityRows(avatar) : row([live ? "Not in view" : NO_FIGURE], "")),
    );
    this.#showRates(isLive);
  }

  /** @param {boolean} isLive */
  #showRates(isLive) {
    const { bytes, frames } = this.#client.counts;
    const millis = performance.now();
    this.#recent = isLive
      ? [...this.#recent.filter((it) => millis - it.millis <= RATE_MILLIS), { millis, bytes, frames }]
      : [];
    const [first] = this.#recent;
    const seconds = first ? (millis - first.millis) / 1000 : 0;
    const isKnown = seconds >= 1;
    showText("frame-rate", isKnown ? figure((frames - first.frames) / seconds) : NO_FIGURE);
    showText("byte-rate", isKnown ? figure((bytes - first.bytes) / seconds / 1024, 1) : NO_FIGURE);
  }
}
