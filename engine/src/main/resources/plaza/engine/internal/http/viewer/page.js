// Joins the server that served this page, and shows the session.
import { Client } from "../client/client.js";
import { showCommands } from "./command-form.js";
import { byId, element, fieldRows, figure, inline, printable, row } from "./dom.js";
import { showEvent, showMissed, showNote } from "./feed.js";
import { Legend } from "./legend.js";
import { Picture } from "./picture.js";
/** @import { Catalog } from "../client/catalog.js" */
/** @import { Entity, Mirror } from "../client/mirror.js" */

const PANEL_PERIOD_MILLIS = 250;
const LISTED_REBUILDS = 4;
const LISTED_ENTITIES = 3;
const REFUSED = 4003;
const KEYS_BY_QUARTER_TURNS = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"];
const STATES = {
  connecting: "Connecting",
  filling: "Filling the view",
  verified: "Mirror verified",
  rebuilding: "Rebuilding",
  reconnecting: "Reconnecting",
  closed: "Closed",
};

/** @param {bigint} digest */
const hex = (digest) => digest.toString(16).padStart(16, "0");

const query = Object.fromEntries(new URLSearchParams(location.search.replaceAll("+", "%2B")));
history.replaceState(null, "", location.pathname);
const client = new Client(location.origin.replace("http", "ws") + location.pathname, { name: "viewer", ...query });

/** What each welcome makes anew. @type {{ mirror: Mirror, picture: Picture, legend: Legend } | null} */
let view = null;
/** @type {[left: number, top: number] | null} */
let pointer = null;

/** The catalog's command with a name, if it takes that many numbers. @param {string} name @param {number} arity */
const commandOfNumbers = (name, arity) =>
  client.catalog?.commands.find(
    (it) => it.name === name && it.fields.length === arity && !it.fields.some((field) => field.isWide),
  );

/** @param {Catalog} catalog */
function showCatalog(catalog) {
  const [width, height] = catalog.axes.map((axis) => axis.max - axis.min);
  document.title = `${printable(catalog.name)} · plaza`;
  byId("world").replaceChildren(inline(catalog.name));
  byId("about").textContent =
    `${figure(width)} × ${figure(height)} m · ${catalog.tickRateHz} Hz · session ${client.sessionId}`;
  byId("map").style.aspectRatio = String(Math.min(3, Math.max(0.75, width / height || 1)));
  byId("steer-hint").hidden = !commandOfNumbers("steer", 1);
  byId("teleport-hint").hidden = !commandOfNumbers("teleport", 2);
  byId("events").hidden = !catalog.events.length;
  showCommands(client, catalog.commands);
}

let lastSample = { millis: performance.now(), bytes: 0, frames: 0 };

function showRates() {
  const sample = { millis: performance.now(), ...client.counts };
  const seconds = (sample.millis - lastSample.millis) / 1000;
  byId("frame-rate").textContent = figure((sample.frames - lastSample.frames) / seconds);
  byId("byte-rate").textContent = figure((sample.bytes - lastSample.bytes) / seconds / 1024, 1);
  lastSample = sample;
}

function showSession() {
  const { state, counts, frame, lastClose } = client;
  const close = state === "closed" || state === "reconnecting" ? lastClose : null;
  if (document.body.dataset.state !== state) {
    byId("state").textContent = close?.code === REFUSED ? "Refused" : STATES[state];
    document.body.dataset.state = state;
  }
  byId("why").replaceChildren(
    ...(close ? [inline(close.reason || "the connection was lost"), ` (${close.code})`] : []),
  );
  for (const [name, count] of Object.entries(counts))
    document.querySelector(`[data-count=${name}]`)?.replaceChildren(figure(count));
  if (!view || !frame) return;
  const {
    mirror,
    legend,
    picture: { camera },
  } = view;
  const avatar = mirror.get(client.avatarKey);
  byId("entities").textContent = figure(mirror.size);
  byId("rtt").textContent = figure((client.rttMicros ?? 0) / 1000, 1);
  byId("tick").textContent = figure(frame.tick);
  byId("server-digest").textContent = hex(frame.keyDigest);
  byId("mirror-digest").textContent = hex(mirror.keyDigest);
  byId("place").textContent = camera ? `${figure(camera.x)}, ${figure(camera.y)}` : "";
  byId("avatar").hidden = client.avatarKey < 0;
  byId("avatar-fields").replaceChildren(...(avatar ? entityRows(avatar) : row(["Not in view"], "")));
  legend.show(mirror);
}

/** @param {Entity} entity */
const entityRows = (entity) => [
  ...row([element("b", {}, inline(entity.type.name))], `#${entity.key}`),
  ...row(["position"], `${figure(entity.x, 2)}, ${figure(entity.y, 2)}`),
  ...fieldRows(entity),
];

/** @param {Entity[]} entities */
function showPointedAt(entities) {
  const card = byId("entity");
  card.hidden = !entities.length;
  if (card.hidden || !pointer) return;
  card.replaceChildren(...entities.slice(0, LISTED_ENTITIES).flatMap(entityRows));
  const left = Math.min(pointer[0] + 16, byId("picture").clientWidth - card.offsetWidth - 8);
  const top = Math.min(pointer[1] + 16, byId("picture").clientHeight - card.offsetHeight - 8);
  card.style.translate = `${Math.max(0, left)}px ${Math.max(0, top)}px`;
}

/** @param {number} lastMillis @param {number} millis */
function animate(lastMillis, millis) {
  requestAnimationFrame((next) => animate(millis, next));
  client.update();
  if (!view) return;
  const { mirror, picture, legend } = view;
  picture.follow(mirror, (millis - lastMillis) / 1000, legend.shadeOf);
  const pointed = pointer ? picture.entitiesAt(...pointer) : [];
  picture.draw([client.avatarKey, pointed[0]?.key ?? -1]);
  showPointedAt(pointed);
}

/** @param {number} radians */
function steerTo(radians) {
  const steer = commandOfNumbers("steer", 1);
  if (steer) client.send(steer, (radians + 2 * Math.PI) % (2 * Math.PI));
}

/** @param {number[] | undefined} place */
function teleportTo(place) {
  const teleport = commandOfNumbers("teleport", 2);
  if (teleport && place) client.send(teleport, ...place);
}

client.on("welcome", ({ isResumed }) => {
  const { catalog, mirror } = client;
  if (!catalog || !mirror) return;
  if (view) showNote(isResumed ? "The session has resumed" : "A new session has begun");
  if (!isResumed) showCatalog(catalog);
  const [canvas, map] = /** @type {HTMLCanvasElement[]} */ ([byId("picture"), byId("map")]);
  view = { mirror, picture: new Picture(canvas, map, catalog), legend: new Legend(catalog) };
});
client.on("resume", () => byId("outcome").replaceChildren());
client.on("event", showEvent);
client.on("missed", showMissed);
client.on("rebuild", (cause) => {
  const log = byId("rebuilds");
  log.prepend(
    element("li", {}, element("span", {}, String(cause)), element("time", {}, new Date().toLocaleTimeString())),
  );
  log.children[LISTED_REBUILDS]?.remove();
});
byId("corrupt").onclick = () => {
  const [first] = view?.mirror ?? [];
  if (first) view?.mirror.remove(first.key);
};
byId("picture").onpointermove = byId("picture").onpointerdown = (event) => (pointer = [event.offsetX, event.offsetY]);
// A finger leaves as soon as it is lifted, and what it touched must stay to be read.
byId("picture").onpointerleave = ({ pointerType }) => (pointer = pointerType === "touch" ? pointer : null);
byId("picture").onclick = ({ offsetX, offsetY }) =>
  steerTo(Math.atan2(byId("picture").clientHeight / 2 - offsetY, offsetX - byId("picture").clientWidth / 2));
byId("picture").ondblclick = (event) => teleportTo(view?.picture.placeAt(event.offsetX, event.offsetY));
byId("map").onclick = (event) => teleportTo(view?.picture.placeOnMap(event.offsetX, event.offsetY));
addEventListener("keydown", ({ key, repeat }) => {
  const quarterTurns = KEYS_BY_QUARTER_TURNS.indexOf(key);
  if (quarterTurns >= 0 && !repeat && !document.activeElement?.matches("select, input"))
    steerTo((quarterTurns * Math.PI) / 2);
});

requestAnimationFrame((millis) => animate(millis, millis));
setInterval(showSession, PANEL_PERIOD_MILLIS);
setInterval(showRates, 1000);
