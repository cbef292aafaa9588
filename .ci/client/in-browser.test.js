// The client in Chromium against the arena at SERVER.
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { openLink, until } = require("../browser/support.js");
const { launchWithRealTabs } = require("./real-tabs.js");

const { CHROMIUM, SERVER } = process.env;
const SILENCE_LIMIT_MILLIS = 3000;

let browser;
before(async () => {
  browser = await launchWithRealTabs(CHROMIUM);
});
after(() => browser.close());

/** Runs in the page. It leaves `client`, and in `heard` what the client says. */
async function join(silenceLimitMillis) {
  const { Client } = await import("/client.js");
  const client = new Client(location.origin.replace("http", "ws"), { silenceLimitMillis });
  const heard = [];
  client.on("welcome", ({ isResumed }) => heard.push(isResumed ? "resume" : "join"));
  client.on("rebuild", (cause) => heard.push(`rebuild ${cause}`));
  client.on("close", ({ code, reason }) => heard.push(`close ${code} ${reason}`));
  client.on("event", ({ fields }) => fields.line?.startsWith("said") && heard.push(fields.line));
  requestAnimationFrame(function draw() {
    requestAnimationFrame(draw);
    client.update();
  });
  Object.assign(globalThis, { client, heard });
}

async function openTab(t, url) {
  const page = await browser.newTab();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(url);
  return page;
}

async function openClient(t) {
  const link = await openLink(SERVER);
  const page = await openTab(t, `${link.url}healthz`);
  await page.evaluate(join, SILENCE_LIMIT_MILLIS);
  await waitFor(page, () => client.state === "verified");
  return { link, page };
}

const waitFor = (page, isSo) => until(isSo, () => page.evaluate(isSo));

test("a hidden tab is parked, misses no event, and comes back with one rebuild on the same connection", async (t) => {
  const { link, page } = await openClient(t);
  const other = await openTab(t, "about:blank");
  await other.bringToFront();
  await waitFor(page, () => document.hidden);
  await page.evaluate(() => client.send("say", { line: "said while hidden" }));
  await until("it is parked", async () => (await (await fetch(`${link.url}stats`)).json()).sessions_parked === 1);
  await page.bringToFront();

  await waitFor(page, () => client.state === "verified" && heard.length >= 3);
  assert.deepEqual(await page.evaluate(() => heard.toSorted()), ["join", "rebuild resume", "said while hidden"]);
  assert.equal(await page.evaluate(() => client.counts.divergences), 0);
});

test("a silent link is given up, and the session is resumed with the command that it swallowed", async (t) => {
  const { link, page } = await openClient(t);
  const avatarKey = await page.evaluate(() => client.avatarKey);
  link.lose();
  await page.evaluate(() => client.send("say", { line: "said into the silence" }));
  await waitFor(page, () => client.state === "reconnecting");
  link.mend();

  await waitFor(page, () => client.state === "verified" && heard.includes("said into the silence"));
  assert.deepEqual(await page.evaluate(() => heard.filter((it) => !it.startsWith("rebuild"))), [
    "join",
    "close 1006 nothing was heard from the server",
    "resume",
    "said into the silence",
  ]);
  assert.equal(await page.evaluate(() => client.avatar.key), avatarKey);
});
