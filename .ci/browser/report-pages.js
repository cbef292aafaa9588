// Drives each HTML file named on the command line. .ci/checks/report-pages sets the environment.
const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const { CHROMIUM, EXPECTED_TEXT, SCREENSHOTS } = process.env;

async function check(browser, file) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 800 } });
  const problems = [];
  page.on("console", (message) => problems.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("request", (request) => request.url() === url || problems.push(`request: ${request.url()}`));
  await page.goto(url);

  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    const charts = await page.locator("[data-chart]").count();
    assert.ok(charts > 0, "the page has charts");
    assert.equal(await page.locator("canvas").count(), charts, "each chart is drawn once");
    if (SCREENSHOTS) {
      const name = `${path.basename(file, ".html")}-${colorScheme}.png`;
      await page.screenshot({ path: path.join(SCREENSHOTS, name), fullPage: true });
    }
  }
  assert.equal(backgrounds.size, 2, "light and dark differ");

  await page.locator(".u-over").first().hover();
  await page
    .locator(".u-value", { hasText: /\d m?s$/ })
    .first()
    .waitFor();
  assert.ok((await page.locator("main").innerText()).includes(EXPECTED_TEXT), "a name shows as text");
  assert.equal(await page.locator("img").count(), 0, "a name makes no element");

  await page.setViewportSize({ width: 390, height: 800 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
  assert.deepEqual(problems, []);
  console.log(`${path.basename(file)}: ok`);
}

(async () => {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    for (const file of process.argv.slice(2)) await check(browser, file);
  } finally {
    await browser.close();
  }
})();
