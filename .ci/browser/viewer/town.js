// The town, behind a token and a prefix: getting in, moving about, recovering, and watching a load.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { until } = require("../support.js");
const { count, counts, drawn, numberIn, place, review, shows, verified, visit } = require("./page.js");

const { TOKEN, TOWN } = process.env;
const townStats = async () => (await fetch(`${TOWN}stats`, { headers: { authorization: `Bearer ${TOKEN}` } })).json();

async function asksForTheToken(page) {
  const give = async (token) => {
    await page.getByLabel("Token").fill(token);
    await page.keyboard.press("Enter");
  };
  await shows(page, "#trouble", "Token needed");
  await review(page, "no-token");
  await give("wr&ng #1");
  await shows(page, "#trouble", "Wrong token");
  await review(page, "wrong-token");
  await give(TOKEN);
  await verified(page);
}

async function keepsNoToken(page, devtools) {
  const { entries } = await devtools.send("Page.getNavigationHistory");
  assert.deepEqual(
    entries.map((entry) => entry.url).filter((url) => url !== "about:blank"),
    [TOWN],
  );
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length), 0);
}

/** It reads a copy, since Chromium warns of reading a canvas that is being drawn on. */
function isCornerLight(canvas) {
  const pen = new OffscreenCanvas(4, 4).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  return pen.getImageData(3, 3, 1, 1).data[0] > 127;
}

async function drawsInLightAndDark(page) {
  const pixels = () => page.locator("#picture").evaluate((canvas) => canvas.toDataURL());
  const first = await pixels();
  await until("the picture moves", async () => (await pixels()) !== first);
  const corners = new Set();
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await drawn(page);
    corners.add(await page.locator("#picture").evaluate(isCornerLight));
  }
  assert.equal(corners.size, 2, "one ground is light and the other dark");
}

async function teleportsAndSteers(page) {
  const { width, height } = await page.locator("#map").boundingBox();
  await page.locator("#map").click({ position: { x: width * 0.25, y: height * 0.25 } });
  await until("the view is in the north-west", async () => {
    const [x, y] = await place(page);
    return Math.hypot(x - 512, y - 1536) < 30;
  });
  await page.keyboard.press("ArrowDown");
  await shows(page, "#receipt span", "Steer south. Applied.");
  await shows(page, "#place", /going south at [\d.]+ m\/s/);
  const [, north] = await place(page);
  await until("the view goes south", async () => (await place(page))[1] < north - 2);
  assert.equal((await townStats()).counters.commands_applied, 2);
}

/** A frozen tab runs no script at all. */
async function thawsWithOneRebuild(page, devtools) {
  const before = await counts(page);
  const server = (await townStats()).counters;
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  await until("the session is parked", async () => (await townStats()).sessions_parked === 1);
  await sleep(5000);
  await devtools.send("Debugger.resume");
  await verified(page);
  assert.deepEqual(await counts(page), { ...before, rebuilds: before.rebuilds + 1 });
  const { counters } = await townStats();
  const gains = ["rebuilds_resume", "rebuilds_drift", "rebuilds_stale", "sessions_resumed"].map(
    (key) => counters[key] - server[key],
  );
  assert.deepEqual(gains, [1, 0, 0, 0], "the server agrees");
}

async function catchesACorruption(page) {
  const before = await counts(page);
  await page.locator("#corrupt").click();
  await verified(page);
  assert.deepEqual(await counts(page), { divergences: before.divergences + 1, rebuilds: before.rebuilds + 1 });
}

/** Runs in a page. Those clients that are never updated acknowledge nothing, so they stall and are parked. */
async function startClients({ token, playing, sleeping }) {
  const { Client } = await import(`./client.js?token=${encodeURIComponent(token)}`);
  const url = location.origin.replace("http", "ws");
  const clients = Array.from({ length: playing + sleeping }, (_, i) => new Client(url, { name: String(i), token }));
  setInterval(() => clients.slice(sleeping).map((client) => client.update()), 50);
}

async function showsALoad(browser, page) {
  const bytesAlone = await numberIn(page, "#traffic b");
  const others = await browser.newPage();
  await others.goto(`${TOWN}healthz`);
  await others.evaluate(startClients, { token: TOKEN, playing: 5, sleeping: 3 });
  await shows(page, "#sessions .readout", /^9 connected$/);
  await shows(page, "#stalls .readout", /stalled3 parked/);
  await shows(page, "#map-key", /^\d in the fullest square/);
  assert.equal(await page.title(), "9 sessions · town · plaza");
  assert.ok((await numberIn(page, "#traffic b")) > 2 * bytesAlone, "the traffic has grown");
  const meanMillis = await numberIn(page, "#tick-time b");
  assert.ok(meanMillis > 0 && meanMillis <= (await townStats()).tick_time.max, `a tick takes ${meanMillis} ms`);
  await review(page, "load");
  await page.locator("#sessions canvas").hover({ position: { x: 36, y: 20 } });
  await shows(page, "#span", /^at \d/);
  assert.ok((await numberIn(page, "#sessions b")) <= 1, "pointing reads the time before the load");
  await others.close();
}

module.exports = (browser) =>
  visit(browser, TOWN, async (page) => {
    const devtools = await page.context().newCDPSession(page);
    await asksForTheToken(page);
    await keepsNoToken(page, devtools);
    await teleportsAndSteers(page);
    assert.equal(await count(page, "divergences"), 0);
    await thawsWithOneRebuild(page, devtools);
    await catchesACorruption(page);
    await drawsInLightAndDark(page);
    await showsALoad(browser, page);
  });
