// Asks the server that served this page how it is doing, and keeps a history of the answers.

/** @typedef {{ x: number, y: number, radius?: number, width?: number, height?: number }} Observer With no size, it sees everything. */
/**
 * What /activity gives.
 * @typedef {object} Activity
 * @property {string} started_at
 * @property {number} uptime_seconds
 * @property {boolean} draining
 * @property {boolean} stuck
 * @property {number} ticks
 * @property {number} [tick_mean_ms]
 * @property {number} [tick_max_ms]
 * @property {number} bytes_sent
 * @property {number} stalls
 * @property {number} sessions
 * @property {number} sessions_stalled
 * @property {number} sessions_parked
 * @property {number[][]} [map]
 * @property {{ degraded: boolean, observers: Observer[] }} [view]
 */
/**
 * The time between two answers. The first answer of a server has no rates and no tick times.
 * @typedef {object} LoadSample
 * @property {number} millis When it ended, on the wall clock.
 * @property {number | null} outageMillis When the server stopped answering, if it did.
 * @property {boolean} isNewServer
 * @property {Activity} activity Without its map and view.
 * @property {number} [bytesPerSecond]
 * @property {number} [stallsPerSecond]
 */

const POLL_MILLIS = 1000;
/** An answer that was asked for out of turn would give noisy rates. */
const SHORTEST_SAMPLE_SECONDS = 0.9;
const OVERDUE_MILLIS = 2000;
const GIVE_UP_MILLIS = 8000;
/** An hour's. */
const KEPT_SAMPLES = 3600;
const UNAUTHORIZED = 401;

export class ServerWatch {
  /** @type {LoadSample[]} */
  samples = [];
  /** @type {Activity | null} */
  latest = null;
  /** When the server started, if it is not the one that first answered. @type {Date | null} */
  restartedAt = null;
  isTokenRefused = false;
  #token;
  #sessionKey;
  #onAnswer;
  /** When the oldest question that has had no answer was asked. @type {number | null} */
  #askedMillis = null;
  #hasFailed = false;
  #isHurried = false;
  #endWait = () => {};

  /** @param {string} token @param {() => string} sessionKey @param {(activity: Activity) => void} onAnswer */
  constructor(token, sessionKey, onAnswer) {
    this.#token = token;
    this.#sessionKey = sessionKey;
    this.#onAnswer = onAnswer;
    this.#poll();
  }

  /** When the server stopped answering, or null if `latest` is current. */
  get outageMillis() {
    const asked = this.#askedMillis;
    return asked !== null && (this.#hasFailed || Date.now() - asked > OVERDUE_MILLIS) ? asked : null;
  }

  /** The last answer, unless it is out of date. */
  get current() {
    return this.outageMillis === null ? this.latest : null;
  }

  askNow() {
    this.#isHurried = true;
    this.#endWait();
  }

  async #poll() {
    while (!this.isTokenRefused) {
      this.#isHurried = false;
      this.#askedMillis ??= Date.now();
      const activity = await this.#ask().catch(() => null);
      if (activity) this.#take(activity);
      this.#hasFailed = !activity;
      if (this.#isHurried) continue;
      await new Promise((resolve) => {
        this.#endWait = () => resolve(null);
        setTimeout(resolve, POLL_MILLIS);
      });
    }
  }

  /** The token goes in the query, as it did for the page, since a gateway may need the header. @returns {Promise<Activity | null>} */
  async #ask() {
    const ticks = this.samples.at(-1)?.activity.ticks ?? 0;
    const token = this.#token && `&token=${encodeURIComponent(this.#token)}`;
    const response = await fetch(`activity?ticks_after=${ticks}&session=${this.#sessionKey()}${token}`, {
      signal: AbortSignal.timeout(GIVE_UP_MILLIS),
    });
    this.isTokenRefused = response.status === UNAUTHORIZED;
    return response.ok ? response.json() : null;
  }

  /** @param {Activity} activity */
  #take(activity) {
    const before = this.samples.at(-1)?.activity;
    const isNewServer = before !== undefined && before.started_at !== activity.started_at;
    const { map: _map, view: _view, ...figures } = activity;
    const sample = { millis: Date.now(), outageMillis: this.outageMillis, isNewServer };
    if (!before || isNewServer) {
      this.samples.push({ ...sample, activity: { ...figures, tick_mean_ms: undefined, tick_max_ms: undefined } });
    } else {
      const seconds = activity.uptime_seconds - before.uptime_seconds;
      const bytesPerSecond = (activity.bytes_sent - before.bytes_sent) / seconds;
      const stallsPerSecond = (activity.stalls - before.stalls) / seconds;
      if (seconds >= SHORTEST_SAMPLE_SECONDS)
        this.samples.push({ ...sample, activity: figures, bytesPerSecond, stallsPerSecond });
    }
    if (this.samples.length > KEPT_SAMPLES) this.samples.shift();
    if (isNewServer) this.restartedAt = new Date(activity.started_at);
    this.latest = activity;
    this.#askedMillis = null;
    this.#onAnswer(activity);
  }
}
