// The arena in a browser. ?name=ada names the player, and ?latency=100 slows the link.
import { Client } from "plaza-client";
import { Controls } from "./controls.js";
import { DelayedSocket } from "./delayed-socket.js";
import { byId } from "./dom.js";
import { showEvent, showStatus } from "./panels.js";
import { Picture } from "./picture.js";

/** As in Arena.java. */
const RUN_METRES_PER_SECOND = 8;

const query = new URLSearchParams(location.search);
const latency = byId("latency");
const askedMillis = String(Number(query.get("latency")) || 0);
if (!latency.querySelector(`[value="${askedMillis}"]`)) latency.append(new Option(`${askedMillis} ms`, askedMillis));
latency.value = askedMillis;
DelayedSocket.addedMillis = Number(askedMillis);
latency.onchange = () => {
  DelayedSocket.addedMillis = Number(latency.value);
  latency.blur();
};

const serverUrl = await (await fetch("server-url.txt")).text();
export const client = new Client(serverUrl, { name: query.get("name") ?? "you", WebSocket: DelayedSocket });

client.predictHeld("move", ({ x, y }, { angle }, seconds) => ({
  x: x + RUN_METRES_PER_SECOND * seconds * Math.cos(Number(angle)),
  y: y + RUN_METRES_PER_SECOND * seconds * Math.sin(Number(angle)),
}));
client.predictHeld("stop", (at) => at);

const picture = new Picture(/** @type {HTMLCanvasElement} */ (document.querySelector("canvas")));
const controls = new Controls(client, (angle) => picture.flash(angle));

client.on("event", showEvent);
client.on("event", ({ type }) => type.name === "hit" && picture.markHit());
// Without this the server would take a closed tab for a lost connection, and keep its player for a resume.
addEventListener("pagehide", ({ persisted }) => persisted || client.close());

requestAnimationFrame(function draw() {
  requestAnimationFrame(draw);
  client.update();
  controls.fireIfDue();
  picture.draw(client, controls.aim, byId("smooth").checked);
  showStatus(client);
});
