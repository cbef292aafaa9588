// Joins the server that served this page, and shows the session and the server's load.
import { Client } from "../client/client.js";
import { showCommands } from "./command-form.js";
import { ConditionWatch } from "./condition.js";
import { attachControls } from "./controls.js";
import { byId, element, figure, inline, printable, showText } from "./dom.js";
import { EntityCard } from "./entity-card.js";
import { showEvent, showMissed, showNote } from "./feed.js";
import { Legend } from "./legend.js";
import { LoadPanel } from "./load-panel.js";
import { Picture } from "./picture.js";
import { Receipts } from "./receipts.js";
import { ServerWatch } from "./server-watch.js";
import { SessionPanel } from "./session-panel.js";
import { SpaceMap } from "./space-map.js";
import { Viewpoint } from "./viewpoint.js";
/** @import { Catalog } from "../client/catalog.js" */
/** @import { Mirror } from "../client/mirror.js" */
/** @import { Condition } from "./condition.js" */
/** @import { Activity } from "./server-watch.js" */

const PANEL_PERIOD_MILLIS = 250;
/** About 30 pictures a second, since the page often shares a machine with the server that is being measured. */
const PICTURE_PERIOD_MILLIS = 30;
/** Just over the longest that a world may take to answer a login. */
const RECONNECT_AFTER_MILLIS = 11_000;

const query = new URLSearchParams(location.search.replaceAll("+", "%2B"));
const credentials = {
  name: query.get("name") ?? "viewer",
  token: query.get("token") ?? "",
  login: query.get("login") ?? "",
};
history.replaceState(null, "", location.pathname);

const client = new Client(location.origin.replace("http", "ws") + location.pathname, {
  ...credentials,
  silenceLimitMillis: RECONNECT_AFTER_MILLIS,
});
const server = new ServerWatch(credentials.token, () => client.sessionKey, moveViewpoint);
const conditions = new ConditionWatch(client, server, credentials.token !== "");
const receipts = new Receipts(client, () => server.askNow());
const sessionPanel = new SessionPanel(client);
const loadPanel = new LoadPanel(server, () => (client.catalog ? 1000 / client.catalog.tickRateHz : undefined));
const entityCard = new EntityCard();

/** What each welcome makes anew. @type {ReturnType<typeof openView> | null} */
let view = null;

/** @param {Catalog} catalog @param {Mirror} mirror */
function openView(catalog, mirror) {
  const viewpoint = new Viewpoint();
  const picture = new Picture(/** @type {HTMLCanvasElement} */ (byId("picture")), catalog, viewpoint);
  const map = new SpaceMap(catalog);
  attachControls(receipts, { catalog, camera: picture.camera, map, viewpoint });
  return { catalog, mirror, viewpoint, picture, map, legend: new Legend(catalog) };
}

/** @param {Activity} activity */
function moveViewpoint(activity) {
  if (!view || !activity.view) return;
  const { viewpoint, catalog } = view;
  viewpoint.moveTo(activity.view.observers, activity.ticks / catalog.tickRateHz, client.avatar);
}

/** @param {Catalog} catalog */
function showCatalog(catalog) {
  const [width, height] = catalog.axes.map((axis) => axis.max - axis.min);
  byId("world").replaceChildren(inline(catalog.name));
  showText("about", `${figure(width)} × ${figure(height)} m · ${catalog.tickRateHz} Hz · session ${client.sessionId}`);
  byId("events").hidden = !catalog.events.length;
  showCommands(receipts, catalog.commands);
}

/** The tab's title is all that shows of a page which is left open behind others. @param {Condition} condition */
function showTitle({ state, title, why }) {
  const sessions = server.current?.sessions;
  const load = sessions !== undefined && `${figure(sessions)} ${sessions === 1 ? "session" : "sessions"}`;
  const news = why && state !== "hidden" ? title : load;
  document.title = [news, view && printable(view.catalog.name), "plaza"].filter(Boolean).join(" · ");
}

/** @param {Condition} condition */
function showCondition({ state, title, why }) {
  document.body.dataset.state = state;
  document.body.classList.toggle("live", !why);
  showText("state", title);
  showText("trouble-title", title);
  showText("why", why ?? "");
  const notices = conditions.notices(!why);
  if (byId("notices").textContent !== notices.join(""))
    byId("notices").replaceChildren(...notices.map((notice) => element("p", {}, notice)));
}

/** @param {NonNullable<typeof view>} view @param {boolean} isLive */
function showView({ mirror, viewpoint, map, legend }, isLive) {
  showText("place", isLive ? viewpoint.description : "");
  byId("empty").hidden = client.state !== "verified" || !isLive || mirror.size > 0;
  showText(
    "empty-why",
    viewpoint.observers?.length === 0
      ? "The world has given this session no observer."
      : "No entity is near, or none may be seen.",
  );
  map.show(server.latest, mirror, viewpoint.observers ?? []);
  legend.show(isLive ? mirror : []);
}

function showPanels() {
  const condition = conditions.check();
  showTitle(condition);
  showCondition(condition);
  sessionPanel.show(!condition.why);
  if (view) showView(view, !condition.why);
  if (!document.hidden) loadPanel.show();
}

/** @param {number} drawnMillis when the picture was last drawn @param {number} millis */
function animate(drawnMillis, millis) {
  const isDue = millis - drawnMillis >= PICTURE_PERIOD_MILLIS;
  requestAnimationFrame((next) => animate(isDue ? millis : drawnMillis, next));
  client.update();
  receipts.check();
  if (!view || !isDue) return;
  const { mirror, picture, legend } = view;
  picture.follow(mirror, (millis - drawnMillis) / 1000, legend.shadeOf, client.avatarKey);
  picture.draw([client.avatarKey, entityCard.show(picture)]);
}

/** Opens the page afresh, with what it was first given. @param {Partial<typeof credentials>} changes */
function reopen(changes) {
  const given = Object.entries({ ...credentials, ...changes }).filter(([, value]) => value);
  location.replace(`?${given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}`);
}

client.on("welcome", ({ isResumed }) => {
  const { catalog, mirror } = client;
  if (!catalog || !mirror) return;
  if (view) showNote(isResumed ? "The session has resumed" : "A new session has begun");
  if (!isResumed) showCatalog(catalog);
  view = openView(catalog, mirror);
  server.askNow();
});
client.on("resume", () => byId("outcome").replaceChildren());
client.on("event", showEvent);
client.on("missed", showMissed);
byId("rejoin").onclick = () => reopen({});
byId("unlock").onsubmit = (event) => {
  event.preventDefault();
  reopen({ token: /** @type {HTMLInputElement} */ (byId("token")).value.trim() });
};

requestAnimationFrame((millis) => animate(millis, millis));
setInterval(showPanels, PANEL_PERIOD_MILLIS);
addEventListener("resize", showPanels);
document.addEventListener("visibilitychange", showPanels);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showPanels);
showPanels();
