// Opens the viewer, reads it, and takes its pictures.
const assert = require("node:assert/strict");
const path = require("node:path");
const { until } = require("../support.js");

const { SCREENSHOTS } = process.env;
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 800 };

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const numberIn = async (page, selector) =>
  Number((await page.locator(selector).first().innerText()).replaceAll(",", ""));
const count = (page, name) => numberIn(page, `[data-count=${name}]`);
const counts = async (page) => ({
  divergences: await count(page, "divergences"),
  rebuilds: await count(page, "rebuilds"),
});
const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function place(page) {
  const [, x, y] = (await page.locator("#place").innerText()).match(/x (\S+), y (\S+)/) ?? [];
  return [x, y].map((text) => Number(text?.replaceAll(",", "")));
}

/** Waits for two more frames whose value digests the mirror matches, and a whole view. */
async function verified(page) {
  const before = await count(page, "valueChecks");
  await until("the values are checked", async () => (await count(page, "valueChecks")) >= before + 2);
  await page.locator("body[data-state=verified]").waitFor();
}

/** Runs in the page. Names what sticks out sideways, or is a control too small to touch. */
function misfits() {
  return [...document.querySelectorAll("body *")]
    .filter((it) => it.checkVisibility() && !it.closest("dd, li"))
    .filter((it) => {
      const { left, right, height } = it.getBoundingClientRect();
      return left < 0 || right > innerWidth + 0.5 || (it.matches("button, select") && height < 24);
    })
    .map((it) => it.outerHTML.slice(0, 80));
}

/** Checks that the page as it is now fits a phone, and leaves pictures of it at both widths, light and dark. */
async function review(page, name) {
  for (const [device, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await page.setViewportSize(viewport);
    await drawn(page);
    if (viewport === PHONE) {
      assert.deepEqual(await page.evaluate(misfits), [], `${name} fits a phone`);
      const { y, height } = await page.locator("#state:visible, #trouble:visible").last().boundingBox();
      assert.ok(y + (await page.evaluate(() => scrollY)) + height < PHONE.height, `${name} is told without scrolling`);
    }
    for (const colorScheme of SCREENSHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await drawn(page);
      await page.screenshot({ path: path.join(SCREENSHOTS, `${name}-${device}-${colorScheme}.png`), fullPage: true });
    }
  }
}

/** Runs a check on a new page, which must log no error and talk to nobody but its server. */
async function visit(browser, url, check, options = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const home = url.split("?")[0];
  const problems = [];
  const isOwn = (address) => [home, `${home}activity`].includes(address.replace(/^ws/, "http").split("?")[0]);
  // Chromium logs each request that fails, as they do over a link that is cut.
  const isAboutNetwork = (text) => /^(WebSocket connection|Failed to load resource)/.test(text);
  page.on("console", (message) => isAboutNetwork(message.text()) || problems.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("request", (request) => isOwn(request.url()) || problems.push(`request: ${request.url()}`));
  page.on("websocket", (socket) => isOwn(socket.url()) || problems.push(`socket: ${socket.url()}`));
  try {
    await page.goto(url);
    await check(page);
  } finally {
    assert.deepEqual(problems, []);
    await page.close();
  }
}

module.exports = { PHONE, count, counts, drawn, numberIn, place, review, shows, verified, visit };
