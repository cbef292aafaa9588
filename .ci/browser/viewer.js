// Drives the viewer of the three servers named on the command line. .ci/checks/viewer sets the environment.
const assert = require("node:assert/strict");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");
const checkClient = require("./client.js");
const { openLink, until } = require("./support.js");

const { CHROMIUM, TOKEN, SCREENSHOTS } = process.env;
const [TOWN, AWKWARD, EVENTFUL] = process.argv.slice(2);
const MARKUP = "</script><img src=x>";

const count = async (page, name) =>
  Number((await page.locator(`[data-count=${name}]`).innerText()).replaceAll(",", ""));
const counts = async (page) => ({
  divergences: await count(page, "divergences"),
  rebuilds: await count(page, "rebuilds"),
});
const place = async (page) =>
  (await page.locator("#place").innerText()).split(", ").map((n) => Number(n.replaceAll(",", "")));
const townStats = async () => (await fetch(`${TOWN}stats`, { headers: { authorization: `Bearer ${TOKEN}` } })).json();

/** Waits for two more frames whose value digests the mirror matches, and a whole view. */
async function verified(page) {
  const before = await count(page, "valueChecks");
  await until("the values are checked", async () => (await count(page, "valueChecks")) >= before + 2);
  await page.locator("body[data-state=verified]").waitFor();
}

async function screenshot(page, name) {
  if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `viewer-${name}.png`), fullPage: true });
}

async function visit(browser, url, check) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const problems = [];
  // Chromium logs each try to reconnect over a link that is cut.
  page.on(
    "console",
    (message) => message.text().startsWith("WebSocket connection") || problems.push(`console: ${message.text()}`),
  );
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("request", (request) => request.url() === url || problems.push(`request: ${request.url()}`));
  page.on(
    "websocket",
    (socket) => socket.url() === url.replace("http", "ws").split("?")[0] || problems.push(`socket: ${socket.url()}`),
  );
  try {
    await page.goto(url);
    await verified(page);
    await check(page, await page.context().newCDPSession(page));
  } finally {
    assert.deepEqual(problems, []);
    await page.close();
  }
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
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    corners.add(await page.locator("#picture").evaluate(isCornerLight));
    await screenshot(page, colorScheme);
  }
  assert.equal(corners.size, 2, "one ground is light and the other dark");
}

async function teleportsAndSteers(page) {
  const { width, height } = await page.locator("#map").boundingBox();
  await page.locator("#map").click({ position: { x: width * 0.25, y: height * 0.25 } });
  await until("the view is in the north-west", async () => {
    const [x, y] = await place(page);
    return Math.hypot(x - 512, y - 1536) < 60;
  });
  await page.keyboard.press("ArrowDown");
  await verified(page);
  const [, north] = await place(page);
  await until("the view goes south", async () => (await place(page))[1] < north - 10);
  assert.equal((await townStats()).counters.commands_applied, 2);
}

/** `freeze` and `thaw` stop and start the page, which stays stopped until the server has parked it. */
async function comesBackWithOneRebuild(page, freeze, thaw) {
  const before = await counts(page);
  const server = (await townStats()).counters;
  await freeze();
  await until("the session is parked", async () => (await townStats()).sessions_parked === 1);
  await sleep(5000);
  await thaw();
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

function withholdAnimationFrames() {
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => {
    globalThis.show = () => {
      globalThis.requestAnimationFrame = request;
      request(draw);
    };
  };
}

async function checkTown(page, devtools) {
  await keepsNoToken(page, devtools);
  await teleportsAndSteers(page);
  assert.equal(await count(page, "divergences"), 0);
  // A frozen tab runs no script at all. A hidden one takes messages and does not draw.
  await devtools.send("Debugger.enable");
  await comesBackWithOneRebuild(
    page,
    () => devtools.send("Debugger.pause"),
    () => devtools.send("Debugger.resume"),
  );
  await comesBackWithOneRebuild(
    page,
    () => page.evaluate(withholdAnimationFrames),
    () => page.evaluate(() => globalThis.show()),
  );
  await catchesACorruption(page);
  await drawsInLightAndDark(page);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
  await screenshot(page, "narrow");
}

async function checkAwkward(page) {
  assert.equal(await page.locator("h1").innerText(), MARKUP);
  assert.match(await page.locator("#legend").innerText(), /<\/script><img src=x>.*=1\+1/s);
  await until("an entity is pointed at", async () => {
    await page.mouse.move(440 + Math.random() * 10, 400);
    return page.locator("#entity", { hasText: MARKUP }).isVisible();
  });
  assert.equal(await page.locator("img").count(), 0, "a name makes no element");
  assert.ok(await page.locator("#steer-hint").isHidden(), "only the catalog's commands are offered");
  assert.equal(await count(page, "divergences"), 0);
  await screenshot(page, "awkward");
}

async function sendFromForm(page, command, values) {
  await page.locator("#command").selectOption(`${command} (reliable)`);
  for (const [name, value] of Object.entries(values)) await page.locator("#arguments").getByLabel(name).fill(value);
  await page.getByRole("button", { name: "Send" }).click();
}

async function checkEventful(page, link) {
  const shows = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
  await shows("#avatar", /name<img src=x>\\u202eammoprivate\d+id-9223372036854775807/);
  await sendFromForm(page, "drum", { count: "1100" });
  await shows("#feed .missed", /^\d+ events missed$/);
  await sendFromForm(page, "say", { line: "é".repeat(201), id: "1" });
  await shows("#outcome", "at most 400 bytes");

  link.cut();
  await shows("#state", "Reconnecting");
  await sendFromForm(page, "say", { line: `${MARKUP}\u202e${"w".repeat(300)}`, id: "9007199254740993" });
  link.mend();
  await shows("#feed .note", "resumed");
  await shows("#feed .event", `chat line: ${MARKUP}\\u202e${"w".repeat(300)} id: 9007199254740993`);
  await verified(page);
  assert.equal(await page.locator("img").count(), 0, "a text makes no element");
  assert.ok(
    await page.locator("aside").evaluate((aside) => aside.scrollWidth <= aside.clientWidth),
    "a long line wraps",
  );
  assert.equal(await count(page, "divergences"), 0);
  await screenshot(page, "eventful");
}

async function showsARefusal(browser) {
  const page = await browser.newPage();
  await page.goto(`${EVENTFUL}?login=wrong`);
  await page.locator("#state", { hasText: "Refused" }).waitFor();
  assert.equal(await page.locator("#why").innerText(), "no <img src=x>\\u202e for you (4003)");
  await screenshot(page, "refused");
  await page.close();
}

(async () => {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    await Promise.all([checkClient(browser, EVENTFUL), visit(browser, `${TOWN}?token=${TOKEN}`, checkTown)]);
    await visit(browser, AWKWARD, checkAwkward);
    const link = await openLink(EVENTFUL);
    await visit(browser, `${link.url}?name=${encodeURIComponent("<img src=x>\u202e")}`, (page) =>
      checkEventful(page, link),
    );
    await showsARefusal(browser);
    console.log("The viewer draws, checks and recovers");
  } finally {
    await browser.close();
  }
})();
