// Where this session's view is. The server tells that about once a second, and this fills in between.
import { easing } from "./canvas.js";
import { figure } from "./dom.js";
/** @import { Observer } from "./server-watch.js" */
/** @typedef {{ x: number, y: number }} Place */

const GLIDE_SECONDS = 0.6;
/** A shorter walk is too short to time. */
const SHORTEST_WALK_SECONDS = 0.5;
/** An avatar within this share of the view's reach from its centre is what the view follows. */
const FOLLOWING_SHARE = 0.25;
const COMPASS = ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

/** @param {number} radians anticlockwise from east */
export const compassPoint = (radians) => COMPASS[Math.round(radians / (Math.PI / 4)) & 7];

/** Half the width and half the height of what an observer sees. @param {Observer} observer */
export const reachOf = ({ radius, width = Infinity, height = Infinity }) => [radius ?? width / 2, radius ?? height / 2];

/** @param {Place} a @param {Place} b */
const metresBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Viewpoint {
  /** The way that it is going, if it is going anywhere. @type {number | null} */
  headingRadians = null;
  followsAvatar = false;
  /** As the server last told them. The first one's centre is the viewpoint. @type {Observer[] | null} */
  #observers = null;
  /** Where the viewpoint is drawn. @type {Place} */
  #drawn = { x: 0, y: 0 };
  /** @type {(Place & { seconds: number }) | null} */
  #walkStart = null;
  #metresPerSecond = 0;

  /** Null until the server has said. @returns {Observer[] | null} */
  get observers() {
    return this.#observers?.map((observer, i) => (i ? observer : { ...observer, ...this.#drawn })) ?? null;
  }

  /** Where the view is and how it is moving, in words. */
  get description() {
    const [first] = this.#observers ?? [];
    if (!first) return "";
    if (reachOf(first)[0] === Infinity) return "The view is of the whole space";
    const { x, y } = this.followsAvatar ? this.#drawn : first;
    const speed = this.#metresPerSecond ? ` at ${figure(this.#metresPerSecond, 1)} m/s` : "";
    const motion = this.headingRadians === null ? "" : ` · going ${compassPoint(this.headingRadians)}${speed}`;
    return `x ${figure(x)}, y ${figure(y)}${motion}`;
  }

  /** @param {Observer[]} observers @param {number} seconds of the world's time @param {Place | undefined} avatar */
  moveTo(observers, seconds, avatar) {
    const [first] = observers;
    const wasKnown = this.#observers?.length;
    this.#observers = observers;
    if (!first) return;
    const reach = Math.min(...reachOf(first));
    this.followsAvatar = !!avatar && reach < Infinity && metresBetween(first, avatar) < reach * FOLLOWING_SHARE;
    if (!wasKnown || metresBetween(first, this.#drawn) > reach) {
      this.#drawn = { x: first.x, y: first.y };
      this.#walkStart = null;
    }
    this.#timeWalk({ x: first.x, y: first.y, seconds });
  }

  /** The way that it has come says nothing of the way that it goes after a command. @param {number | null} headingRadians */
  redirect(headingRadians) {
    this.headingRadians = headingRadians ?? this.headingRadians;
    this.#walkStart = null;
  }

  /** @param {number} seconds @param {Place | undefined} avatar where it is drawn */
  glide(seconds, avatar) {
    const isFollowing = this.followsAvatar && avatar;
    const goal = isFollowing ? avatar : this.#observers?.[0];
    if (!goal) return;
    const share = isFollowing ? 1 : easing(seconds, GLIDE_SECONDS);
    const { x, y } = this.#drawn;
    this.#drawn = { x: x + (goal.x - x) * share, y: y + (goal.y - y) * share };
  }

  /** @param {Place & { seconds: number }} end */
  #timeWalk(end) {
    const start = this.#walkStart;
    if (start && end.seconds - start.seconds < SHORTEST_WALK_SECONDS) return;
    this.#walkStart = end;
    if (!start) return;
    this.#metresPerSecond = metresBetween(start, end) / (end.seconds - start.seconds);
    this.headingRadians = this.#metresPerSecond ? Math.atan2(end.y - start.y, end.x - start.x) : null;
  }
}
