// Reads each HTML file named on the command line as a person would, with a mouse and on a phone.
// .ci/checks/report-pages writes the files and sets the environment.
const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const { CHROMIUM, AWKWARD_NAME, SCREENSHOTS } = process.env;
const DESKTOP = { viewport: { width: 1200, height: 800 } };
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** Runs in the page, and keeps on each canvas the labels of its x axis as they were last drawn. */
function recordAxisLabels() {
  const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) {
      this.canvas.xLabels = [];
      clearRect.apply(this, area);
    },
    fillText(text, ...place) {
      if (this.textAlign === "center") this.canvas.xLabels.push(text);
      fillText.call(this, text, ...place);
    },
  });
}

const xLabelsOf = (figure) => figure.locator("canvas").evaluate((canvas) => canvas.xLabels);
const pictureOf = (figure) => figure.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const boxesOf = (locator) => locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const figuresWith = (page, scale) => page.locator(`figure:has([data-chart*='"scale":"${scale}"'])`);

/** Presses and drags at places on the screen, so that whatever has moved away is missed. */
async function pointerOf(page, device) {
  if (!device.hasTouch) {
    return {
      point: (x, y) => page.mouse.move(x, y),
      press: (x, y) => page.mouse.click(x, y),
      async drag(fromX, toX, y) {
        await page.mouse.move(fromX, y);
        await page.mouse.down();
        await page.mouse.move(toX, y, { steps: 3 });
        await page.mouse.up();
      },
    };
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    point: (x, y) => page.touchscreen.tap(x, y),
    press: (x, y) => page.touchscreen.tap(x, y),
    async drag(fromX, toX, y) {
      await touch("touchStart", { x: fromX, y });
      for (const x of [(fromX + toX) / 2, toX]) await touch("touchMove", { x, y });
      await touch("touchEnd");
    },
  };
}

async function plotAreaOf(figure) {
  await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
  return figure.locator(".u-over").boundingBox();
}

const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

async function eachNameInALegendHidesItsOwnLine(page, pointer) {
  const crowded = page.locator("figure:has(.legend button + button)");
  const figure = ((await crowded.count()) > 0 ? crowded : page.locator("figure")).first();
  const area = await plotAreaOf(figure);
  const names = figure.locator(".legend button");
  const places = await boxesOf(names);
  const whole = await pictureOf(figure);

  await pointer.point(...centreOf(area));
  assert.match(await figure.locator(".readout:visible").innerText(), /\d/, "pointing shows values");
  assert.deepEqual(await boxesOf(names), places, "pointing moves no name");

  for (const [index, place] of places.entries()) {
    await pointer.press(...centreOf(place));
    await names.nth(index).and(page.locator("[aria-pressed=false]")).waitFor();
    assert.equal(await page.locator("[aria-pressed=false]").count(), index + 1, "one press hides one line");
  }
  assert.notEqual(await pictureOf(figure), whole, "hidden lines are not drawn");
  for (const place of places) await pointer.press(...centreOf(place));
  await figure.locator("[aria-pressed=false]").last().waitFor({ state: "detached" });
  assert.equal(await pictureOf(figure), whole, "a second press brings a line back");
}

async function aDragZoomsAndAButtonUndoesIt(page, pointer, scale) {
  const figures = figuresWith(page, scale);
  if ((await figures.count()) === 0) return;
  const figure = figures.first();
  const reset = figure.getByRole("button", { name: "Reset zoom" });
  const area = await plotAreaOf(figure);
  const whole = await xLabelsOf(figure);
  assert.equal(await reset.count(), 0, "there is nothing to undo at first");

  for (const depth of [1, 2]) {
    const before = await xLabelsOf(figure);
    await pointer.drag(area.x + area.width * 0.55, area.x + area.width * 0.75, area.y + area.height / 2);
    await reset.waitFor();
    const labels = await xLabelsOf(figure);
    assert.notDeepEqual(labels, before, `zoom ${depth} changes a ${scale} axis`);
    assert.ok(labels.length >= 2 && new Set(labels).size === labels.length, `a zoomed axis has labels: ${labels}`);
  }
  const zoomed = await page.getByRole("button", { name: "Reset zoom" }).count();
  assert.equal(zoomed, scale === "time" ? await figures.count() : 1, "charts over time zoom together, others alone");

  await pointer.press(...centreOf(await reset.boundingBox()));
  await reset.waitFor({ state: "hidden" });
  assert.deepEqual(await xLabelsOf(figure), whole, "the button shows all of the chart again");
}

async function everyAxisIsReadable(page) {
  for (const figure of await figuresWith(page, "percentile").all()) {
    assert.ok((await xLabelsOf(figure)).includes("p99"), "a percentile axis has p99");
  }
  for (const figure of await figuresWith(page, "time").all()) {
    const labels = await xLabelsOf(figure);
    assert.ok(labels.length >= 2 && !labels.some((label) => /\d{3} s/.test(label)), `times read well: ${labels}`);
  }
}

async function nothingIsOffTheScreen(page, device) {
  const cutOff = await page.evaluate((width) => {
    for (const folded of document.querySelectorAll("details")) folded.open = true;
    return Array.from(document.querySelectorAll("nav a, h1, p, li, dd, td, canvas, button"))
      .filter((element) => element.getBoundingClientRect().right > width)
      .map((element) => element.textContent);
  }, device.viewport.width);
  assert.deepEqual(cutOff, []);
}

async function itFollowsTheTheme(page, name) {
  const pictures = new Set();
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    pictures.add(await pictureOf(page.locator("figure").first()));
    assert.equal(
      await page.locator("canvas").count(),
      await page.locator("figure").count(),
      "each chart is drawn once",
    );
    if (SCREENSHOTS)
      await page.screenshot({ path: path.join(SCREENSHOTS, `${name}-${colorScheme}.png`), fullPage: true });
  }
  assert.equal(pictures.size, 2, "light and dark differ");
}

async function check(browser, file, device) {
  const name = `${path.basename(file, ".html")}-${device.viewport.width}`;
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, ...device });
  const problems = [];
  page.on("console", (message) => problems.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("request", (request) => request.url() === url || problems.push(`request: ${request.url()}`));
  await page.addInitScript(recordAxisLabels);
  await page.goto(url);
  const pointer = await pointerOf(page, device);

  await itFollowsTheTheme(page, name);
  await everyAxisIsReadable(page);
  await eachNameInALegendHidesItsOwnLine(page, pointer);
  for (const scale of ["time", "percentile", "log"]) await aDragZoomsAndAButtonUndoesIt(page, pointer, scale);
  await nothingIsOffTheScreen(page, device);
  if (name.startsWith("awkward")) {
    assert.ok((await page.locator("main").innerText()).includes(AWKWARD_NAME), "a name shows as text");
    assert.equal(await page.locator("img").count(), 0, "a name makes no element");
  }
  assert.deepEqual(problems, []);
  await page.close();
  console.log(`${name}: ok`);
}

(async () => {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    for (const file of process.argv.slice(2)) {
      for (const device of [DESKTOP, PHONE]) await check(browser, file, device);
    }
  } finally {
    await browser.close();
  }
})();
