// Holds the JavaScript client to what the Java one showed, picture by picture, on the same traffic.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Replay, importClient, readRecording } = require("./replay.js");

const TOLERANCE_METRES = 1e-6;

const valuesOf = ({ fields }) =>
  Object.values(fields)
    .filter((value) => value !== undefined)
    .map((value) => (typeof value === "bigint" ? `${value}n` : value));

/** As Recorder.java does. */
function predict(client) {
  client.predictHeld("stop", (at) => at);
  if (client.catalog.name === "track") {
    client.predictHeld("run", ({ x, y }, { speed }, seconds) => ({ x: x + speed * seconds, y }));
    client.predictOnce("hop", ({ x, y }, { metres }) => ({ x: x + metres, y }));
  } else {
    client.predictHeld("move", ({ x, y }, { angle }, seconds) => ({
      x: x + 8 * seconds * Math.cos(angle),
      y: y + 8 * seconds * Math.sin(angle),
    }));
    client.predictOnce("shoot", ({ x, y }, { angle }) => ({ x: x - 0.5 * Math.cos(angle), y }));
  }
}

function listen(client) {
  const heard = { news: [], comingsAndGoings: [], events: [] };
  client.on("welcome", ({ isResumed }) => heard.news.push(isResumed ? "resume" : "join"));
  client.on("close", ({ code, willReconnect }) => heard.news.push(`close ${code} ${willReconnect}`));
  client.on("enter", ({ key }) => heard.comingsAndGoings.push(`enter ${key}`));
  client.on("leave", ({ key }) => heard.comingsAndGoings.push(`leave ${key}`));
  client.on("event", (event) => heard.events.push([event.type.name, valuesOf(event)]));
  return heard;
}

function comparePicture(client, heard, java) {
  assert.deepEqual(heard.news.splice(0), java.news);
  assert.deepEqual(heard.events.splice(0), java.events);
  const comingsAndGoings = heard.comingsAndGoings.splice(0);
  // A page keeps its last view while it reconnects, so its entities leave at the welcome and not at the close.
  if (!java.entities) return;
  if (java.news.length === 0) assert.deepEqual(comingsAndGoings.toSorted(), java.comingsAndGoings.toSorted());
  assert.equal(client.avatar?.key ?? -1, java.avatar);
  assert.equal(client.mirror.size, java.entities.length);
  for (const [key, drawX, drawY, state] of java.entities) {
    const entity = client.mirror.get(key);
    assert.deepEqual([entity.type.name, entity.x, entity.y, valuesOf(entity)], state);
    const metres = Math.hypot(entity.drawX - drawX, entity.drawY - drawY);
    assert.ok(metres < TOLERANCE_METRES, `${entity.type.name} ${key} is drawn ${metres} m from where Java draws it`);
  }
}

/** What a recording has to compare, so that one in which nothing happens cannot pass. */
function contentsOf(steps) {
  const contents = new Set();
  const lastByKey = new Map();
  for (const { news = [], events = [], entities = [] } of steps) {
    for (const word of [...news, ...events.map(([type]) => type)]) contents.add(word);
    for (const [key, drawX, drawY, [, x, y]] of entities) {
      const [lastX, lastY] = lastByKey.get(key) ?? [drawX, drawY];
      if (drawX !== x || drawY !== y) contents.add("interpolation");
      if (Math.hypot(drawX - lastX, drawY - lastY) > 20) contents.add("teleport");
      lastByKey.set(key, [drawX, drawY]);
    }
  }
  return contents;
}

for (const name of ["arena-1", "arena-2", "track-1", "track-2", "town-1", "tiers-2", "erratic-2"]) {
  test(`the two clients show the same in ${name}`, async (t) => {
    const { Client } = await importClient("client.js");
    const { steps, predicts, silenceLimitMillis } = readRecording(name);
    const replay = new Replay(t);
    const client = new Client("ws://recorded/", { silenceLimitMillis });
    const heard = listen(client);
    if (predicts) client.on("welcome", () => predict(client));
    for (const step of steps) {
      replay.take(step);
      try {
        if (step.kind === "send") assert.equal(client.send({ name: step.name }, ...step.values), step.isSent);
        if (step.kind !== "update") continue;
        client.update();
        comparePicture(client, heard, step);
      } catch (cause) {
        throw new Error(`The clients differ at ${step.millis} ms: ${cause.message}`);
      }
    }
    const contents = contentsOf(steps);
    for (const wanted of [
      "resume",
      "interpolation",
      ...(name.startsWith("arena") ? ["teleport", "chat", "hit", "kill"] : []),
    ]) {
      assert.ok(contents.has(wanted), `the recording has no ${wanted}`);
    }
  });
}
