// Imports /client.js into a blank page, and compares what it sees and hears with the journal that Eventful.java keeps.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { openLink, until } = require("./support.js");

const LOGIN = "ada";
const HOSTILE = "\ufeff</script>\u202e\u{1f600}\n\0";
const hex = (text) => Buffer.from(text).toString("hex");

/** Runs in the page. It leaves `client`, and in `log` what the client says, in the journal's words. */
async function join(login) {
  const module = await import("/client.js");
  const client = new module.Client(location.origin.replace("http", "ws"), { name: "Ada \u{1f600}", login });
  const log = { exports: Object.keys(module), views: [], events: [], framesAhead: [], notes: [], faults: [] };
  const word = (value) => (typeof value === "string" ? new TextEncoder().encode(value).toHex() : String(value));
  const words = ({ fields }) => Object.values(fields).map(word);
  const entered = new Set();
  client.on("enter", (entity) => (entered.has(entity) ? log.faults.push("entered twice") : entered.add(entity)));
  client.on("leave", (entity) => entered.delete(entity) || log.faults.push("left without entering"));
  client.on("missed", (count) => log.events.push(...Array(count).fill("missed")));
  client.on("event", (event) => {
    log.events.push([event.tick, event.type.name, ...words(event)].join(" "));
    if (event.fields.count === 0 && client.state === "verified") log.framesAhead.push(client.frame.tick - event.tick);
  });
  client.on("resume", () => log.notes.push("resume"));
  client.on("close", ({ code, willReconnect }) => log.notes.push(`close ${code} ${willReconnect}`));
  client.addEventListener("welcome", () => (globalThis.firstCatalog ??= client.catalog));
  setInterval(() => {
    if (globalThis.isPaused) return;
    client.update();
    if (client.state !== "verified") return;
    const entities = [...client.mirror].map((it) => [it.key, it.type.name, it.x, it.y, ...words(it)].join(","));
    log.views.push([client.frame.tick, `avatar=${client.avatarKey}`, ...entities]);
    if (entered.size !== entities.length || [...entered].some((it) => client.mirror.get(it.key) !== it)) {
      log.faults.push("the enters and leaves do not add up to the mirror");
    }
  }, 10);
  Object.assign(globalThis, { client, log });
}

/** Runs in the page. */
function makeMistakes() {
  return [
    () => client.send("shout"),
    () => client.send("say", "hello"),
    () => client.send("say", { lime: "", id: 1 }),
    () => client.send("say", { id: 1 }),
    () => client.send("say", { line: "é".repeat(201), id: 1 }),
    () => client.send("say", { line: "", id: 2 ** 60 }),
    () => client.send("say", { line: "", id: 2n ** 63n }),
    () => client.send("drum", { count: "many" }),
  ].map((mistake) => {
    try {
      return mistake();
    } catch (error) {
      return error.message;
    }
  });
}

function journal(kind) {
  const start = `${LOGIN} ${kind} `;
  const lines = readFileSync(process.env.JOURNAL, "utf8").split("\n");
  return lines.filter((line) => line.startsWith(start)).map((line) => line.slice(start.length));
}

function compareWithJournal(log) {
  const views = new Map(
    journal("view")
      .map((line) => line.split(" "))
      .map((view) => [Number(view[0]), view]),
  );
  for (const view of log.views) assert.deepEqual(view.map(String).toSorted(), views.get(view[0]).toSorted());
  assert.ok(new Set(log.views.map(([, avatar]) => avatar)).size > 1, "the session has changed rooms");
  assert.deepEqual(
    log.events,
    journal("event")
      .slice(0, log.events.length)
      .map((line, i) => (log.events[i] === "missed" ? "missed" : line)),
  );
  assert.equal(
    log.framesAhead.toSorted((a, b) => a - b)[log.framesAhead.length >> 1],
    0,
    "an event follows the frame of its tick",
  );
  assert.deepEqual(log.faults, []);
}

module.exports = async function checkClient(browser, serverUrl) {
  const link = await openLink(serverUrl);
  const page = await browser.newPage();
  const waitFor = (isSo, argument) => until(isSo, () => page.evaluate(isSo, argument));
  const hears = (line) =>
    waitFor((text) => client.state === "verified" && log.events.some((it) => it.includes(text)), hex(line));
  await page.goto(`${link.url}healthz`);
  await page.evaluate(join, LOGIN);
  await waitFor(() => client.counts.valueChecks >= 4);
  assert.deepEqual(await page.evaluate(makeMistakes), [
    'There is no command "shout". This world has: say, whisper, drum.',
    'say takes its arguments by name. Write send("say", { line, id }).',
    'say has no argument "lime". Write send("say", { line, id }).',
    "The argument line of say is missing.",
    "The argument line of say takes at most 400 bytes of UTF-8, not 402. Shorten it.",
    "The argument id of say must be a whole number, and past 2^53 a BigInt or a string, not 1152921504606847000.",
    "The argument id of say must be from -2^63 to 2^63 - 1, not 9223372036854775808.",
    'The argument count of drum must be a number, not "many".',
  ]);
  await page.evaluate((line) => client.send("say", { line, id: -(2n ** 63n) }), HOSTILE);
  await hears(HOSTILE);

  // An event arrives and is not acknowledged, so the server sends it again after the resume. A command is lost on its way.
  await page.evaluate(() => (globalThis.isPaused = true));
  const eventsSent = journal("event").length;
  await until("more events are sent", () => journal("event").length >= eventsSent + 2);
  link.lose();
  await page.evaluate(() => client.send("say", { line: "lost", id: 1 }));
  link.cut();
  await waitFor(() => client.state === "reconnecting");
  await page.evaluate(() => Array.from({ length: 40 }, (_, id) => client.send("say", { line: `away ${id}`, id })));
  await page.evaluate(() => (globalThis.isPaused = false));
  link.mend();
  await hears("away 39");
  await page.evaluate(() => client.send(firstCatalog.commands[1], "kept", 2));
  await hears("kept");

  await page.evaluate(() => (globalThis.isPaused = true));
  await until("it is parked", async () => (await (await fetch(`${serverUrl}stats`)).json()).sessions_parked === 1);
  assert.equal(await page.evaluate(() => client.counts.eventsMissed), 0);
  await page.evaluate(() => {
    client.send("drum", { count: 1500 });
    client.send("say", { line: "awake", id: 3 });
    globalThis.isPaused = false;
  });
  await hears("awake");
  await page.evaluate(() => client.close());

  const { log, counts } = await page.evaluate(() => ({ log, counts: client.counts }));
  compareWithJournal(log);
  const away = Array.from({ length: 40 }, (_, id) => `${hex(`away ${id}`)} ${id}`);
  assert.deepEqual(
    log.events.flatMap((line) => line.split(" chat ").slice(1)),
    [`${hex(HOSTILE)} ${-(2n ** 63n)}`, `${hex("lost")} 1`, ...away, `${hex("kept")} 2`, `${hex("awake")} 3`],
  );
  assert.ok(counts.eventsMissed > 1500 - 1024 && counts.eventsMissed < 1500, `it missed ${counts.eventsMissed} events`);
  assert.equal(counts.divergences, 0);
  assert.deepEqual(log.notes, ["close 1006 true", "resume", "close 1000 false"]);
  assert.deepEqual(log.exports, ["Client", "Mirror"]);
  await page.close();
  console.log(
    `The client agrees with the world on ${new Set(log.views.map(([tick]) => tick)).size} views and ${counts.events} events`,
  );
};
