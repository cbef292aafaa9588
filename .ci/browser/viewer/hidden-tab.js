// A tab behind another. A browser that Playwright launches treats every tab as in front, so this one is launched by hand.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");
const { chromium } = require("playwright-core");
const { until } = require("../support.js");
const { counts, shows, verified } = require("./page.js");

const { AWKWARD, CHROMIUM, PROFILE } = process.env;

async function devtoolsUrlOf(child) {
  for await (const line of createInterface(child.stderr)) {
    const [url] = line.match(/ws:\S+/) ?? [];
    if (url) return url;
  }
  assert.fail("Chromium starts");
}

/** Runs in the page. How long a few timers of 10 ms take, one after another. */
async function timeTimers() {
  const start = performance.now();
  for (let i = 0; i < 3; i++) await new Promise((fired) => setTimeout(fired, 10));
  return performance.now() - start;
}

async function check(context) {
  const page = await context.newPage();
  await page.goto(AWKWARD);
  await verified(page);
  const before = await counts(page);

  const front = await context.newPage();
  await front.bringToFront();
  await until("the tab is hidden", () => page.evaluate(() => document.visibilityState === "hidden"));
  await until("its timers are throttled", async () => (await page.evaluate(timeTimers)) > 1500);
  await until("it is parked", async () => (await (await fetch(`${AWKWARD}stats`)).json()).sessions_parked === 1);
  assert.equal(await page.locator("#state").textContent(), "Paused");
  await front.goto(AWKWARD);
  await until("its title follows the load", async () => (await page.title()).startsWith("2 sessions"));

  await front.close();
  await page.bringToFront();
  await verified(page);
  assert.deepEqual(await counts(page), { ...before, rebuilds: before.rebuilds + 1 });
  await shows(page, "#recoveries", "Rebuilt: resume");
  assert.doesNotMatch(await page.locator("#recoveries").innerText(), /Disconnected/, "hiding is not taken for silence");
}

module.exports = async function checkHiddenTab() {
  const flags = [
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
  ];
  const child = spawn(CHROMIUM, [...flags, "--remote-debugging-port=0", `--user-data-dir=${PROFILE}`, "about:blank"]);
  const ended = once(child, "exit");
  process.on("exit", () => child.kill());
  const browser = await chromium.connectOverCDP(await devtoolsUrlOf(child), { noDefaults: true });
  await check(browser.contexts()[0]);
  child.kill();
  await ended;
};
