// Joins the server that served this page, and shows the session. Whatever the server names goes in as text.
import { Client } from "./client.js";
import { Picture } from "./picture.js";

const SHADES = 8;
const PANEL_PERIOD_MILLIS = 250;
const LISTED_REBUILDS = 4;
const QUARTER_TURNS_BY_KEY = { ArrowRight: 0, ArrowUp: 1, ArrowLeft: 2, ArrowDown: 3 };
const STATES = {
  connecting: "Connecting",
  filling: "Filling the view",
  verified: "Mirror verified",
  rebuilding: "Rebuilding",
  reconnecting: "Reconnecting",
  closed: "Closed",
};

const byId = (id) => document.getElementById(id);
const figure = (value, digits = 0) => value.toLocaleString("en-US", { maximumFractionDigits: digits, signDisplay: "negative" });
const hex = (digest) => digest.toString(16).padStart(16, "0");
const valueText = (field, code) => (field.kind === "boolean" ? String(code > 0) : figure(field.decode(code), 3));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const row = (name, value) => [element("dt", {}, ...[name].flat()), element("dd", {}, value)];

const token = new URLSearchParams(location.search.replaceAll("+", "%2B")).get("token") ?? "";
history.replaceState(null, "", location.pathname);
const client = new Client(location.origin.replace("http", "ws") + location.pathname, { name: "viewer", token });

let picture = null;
let pointer = null;
let colourings = [];
let steer, teleport;

/** The ways to colour entities: by their type, and by each field that has few values. */
function colouringsOf({ types }) {
  const byType = { name: "type", labels: types.map((type) => type.name), of: (entity) => types.indexOf(entity.type) };
  const byField = types.flatMap((type) =>
    type.fields.flatMap((field, i) => field.maxCode >= 2 * SHADES ? [] : {
      name: types.length > 1 ? `${type.name}: ${field.name}` : field.name,
      labels: Array.from({ length: field.maxCode + 1 }, (_, code) => valueText(field, code)),
      of: (entity) => (entity.type === type ? Number(entity.codes[i + 1]) : -1),
    }));
  return types.length > 1 ? [byType, ...byField] : [...byField, byType];
}

const colouring = () => colourings[byId("colouring").selectedIndex];
const shade = (group) => (group < 0 ? "none" : group % SHADES);

function showCatalog(catalog) {
  const command = (name, arity) => catalog.commands.find((it) => it.name === name && it.fields.length === arity);
  [steer, teleport] = [command("steer", 1), command("teleport", 2)];
  picture = new Picture(byId("picture"), byId("map"), catalog);
  colourings = colouringsOf(catalog);
  const [width, height] = catalog.axes.map((axis) => axis.max - axis.min);
  document.title = `${catalog.name} · plaza`;
  byId("world").textContent = catalog.name;
  byId("about").textContent = `${figure(width)} × ${figure(height)} m · ${catalog.tickRateHz} Hz · session ${client.sessionId}`;
  byId("colouring").replaceChildren(...colourings.map(({ name }) => element("option", {}, name)));
  byId("map").style.aspectRatio = Math.min(3, Math.max(0.75, width / height || 1));
  byId("steer-hint").hidden = !steer;
  byId("teleport-hint").hidden = !teleport;
}

function showLegend() {
  const { labels, of } = colouring(), counts = labels.map(() => 0);
  for (const entity of client.mirror) if (of(entity) >= 0) counts[of(entity)]++;
  byId("legend").replaceChildren(...labels.flatMap((label, group) =>
    counts[group] ? row([element("i", { className: `shade-${shade(group)}` }), label], figure(counts[group])) : []));
}

let lastSample = { millis: performance.now(), bytes: 0, frames: 0 };

function showRates() {
  const sample = { millis: performance.now(), ...client.counts }, seconds = (sample.millis - lastSample.millis) / 1000;
  byId("frame-rate").textContent = figure((sample.frames - lastSample.frames) / seconds);
  byId("byte-rate").textContent = figure((sample.bytes - lastSample.bytes) / seconds / 1024, 1);
  lastSample = sample;
}

function showSession() {
  const { state, counts, frame, mirror, lastClose } = client;
  const isDown = state === "closed" || state === "reconnecting";
  if (document.body.dataset.state !== state) byId("state").textContent = STATES[state];
  document.body.dataset.state = state;
  byId("why").textContent = isDown ? `${lastClose.reason || "the connection was lost"} (${lastClose.code})` : "";
  for (const cell of document.querySelectorAll("[data-count]")) cell.textContent = figure(counts[cell.dataset.count]);
  if (!mirror || !frame) return;
  byId("entities").textContent = figure(mirror.size);
  byId("rtt").textContent = figure(client.rttMicros / 1000, 1);
  byId("tick").textContent = figure(frame.tick);
  byId("server-digest").textContent = hex(frame.keyDigest);
  byId("mirror-digest").textContent = hex(mirror.keyDigest);
  byId("place").textContent = picture.camera ? `${figure(picture.camera.x)}, ${figure(picture.camera.y)}` : "";
  showLegend();
}

function showEntity(entity) {
  const card = byId("entity");
  card.hidden = !entity;
  if (!entity) return;
  card.replaceChildren(
    ...row(element("b", {}, entity.type.name), `#${entity.key}`),
    ...row("position", `${figure(entity.x, 2)}, ${figure(entity.y, 2)}`),
    ...entity.type.fields.flatMap((field, i) => row(field.name, valueText(field, entity.codes[i + 1]))));
  const left = Math.min(pointer[0] + 16, byId("picture").clientWidth - card.offsetWidth - 8);
  const top = Math.min(pointer[1] + 16, byId("picture").clientHeight - card.offsetHeight - 8);
  card.style.translate = `${left}px ${top}px`;
}

function animate(lastMillis, millis) {
  requestAnimationFrame((next) => animate(millis, next));
  client.update();
  if (!picture) return;
  const { of } = colouring();
  picture.follow(client.mirror, (millis - lastMillis) / 1000, (entity) => shade(of(entity)));
  const pointed = pointer && picture.entityAt(...pointer);
  picture.draw([client.avatarKey, pointed?.key]);
  showEntity(pointed);
}

function steerTo(radians) {
  if (steer) client.send(steer, (radians + 2 * Math.PI) % (2 * Math.PI));
}

function teleportTo(place) {
  if (teleport) client.send(teleport, ...place);
}

client.addEventListener("welcome", () => showCatalog(client.catalog));
client.addEventListener("rebuild", ({ detail: cause }) => {
  const log = byId("rebuilds");
  log.prepend(element("li", {}, element("span", {}, cause), element("time", {}, new Date().toLocaleTimeString())));
  log.children[LISTED_REBUILDS]?.remove();
});
byId("corrupt").onclick = () => {
  const [first] = client.mirror ?? [];
  if (first) client.mirror.remove(first.key);
};
byId("picture").onpointermove = (event) => (pointer = [event.offsetX, event.offsetY]);
byId("picture").onpointerleave = () => (pointer = null);
byId("picture").onclick = ({ offsetX, offsetY, target }) =>
  steerTo(Math.atan2(target.clientHeight / 2 - offsetY, offsetX - target.clientWidth / 2));
byId("picture").ondblclick = (event) => picture && teleportTo(picture.placeAt(event.offsetX, event.offsetY));
byId("map").onclick = (event) => picture && teleportTo(picture.placeOnMap(event.offsetX, event.offsetY));
addEventListener("keydown", ({ key, repeat, target }) => {
  if (key in QUARTER_TURNS_BY_KEY && !repeat && target.tagName !== "SELECT") steerTo((QUARTER_TURNS_BY_KEY[key] * Math.PI) / 2);
});

requestAnimationFrame((millis) => animate(millis, millis));
setInterval(showSession, PANEL_PERIOD_MILLIS);
setInterval(showRates, 1000);
