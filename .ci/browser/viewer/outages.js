// The crowd, on a server that is stopped and replaced, over a link that fails in each way that it can.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");
const { openLink, until } = require("../support.js");
const { PHONE, count, place, review, shows, verified, visit } = require("./page.js");

const { PLAZA } = process.env;
const LIVE_FIGURES = "#entities, #frame-rate, #byte-rate, #rtt, #tick, .digest, .readout b";

/** Gives the process, and the viewer's address as `plaza serve` tells it. */
async function serve(port) {
  const world = ["--world=crowd", "--entities=1200", "-o", "CloseStalledAfter=6s"];
  const server = spawn(PLAZA, ["serve", ...world, `--port=${port}`]);
  process.on("exit", () => server.kill("SIGKILL"));
  for await (const line of createInterface(server.stderr)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return { server, url };
  }
  assert.fail("plaza serve gives the viewer's address");
}

async function showsNothingAsLive(page) {
  await shows(page, "#span", "no answer since");
  assert.deepEqual(new Set(await page.locator(LIVE_FIGURES).allInnerTexts()), new Set(["–"]));
  assert.ok(await page.locator("#place").isHidden());
  assert.ok(await page.locator("#picture").evaluate((it) => getComputedStyle(it).opacity < 0.5), "the world is dimmed");
}

async function saysThatAPlaceIsEmpty(page) {
  await page.setViewportSize(PHONE);
  const { width, height } = await page.locator("#map").boundingBox();
  await page.locator("#map").tap({ position: { x: width / 2, y: height * 0.52 } });
  await shows(page, "#receipt span", /Teleport to .* Applied/);
  await shows(page, "#empty", "Nothing is in view");
  await until("the position is the place that was tapped", async () => {
    const [x, y] = await place(page);
    return Math.hypot(x, y + 20) < 15;
  });
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#place", "going west at 1.4 m/s");
  await review(page, "empty");
  await page.locator("#map").tap({ position: { x: 45, y: 45 } });
  await page.locator("#empty").waitFor({ state: "hidden" });
}

async function saysThatTheRateIsLowered(page, link, url) {
  link.holdUploads();
  await until("the session is slowed", async () => (await (await fetch(`${url}stats`)).json()).sessions_slowed === 1);
  link.mend();
  await shows(page, "#notices", /lowered its rate to a frame every [24] ticks/);
  await review(page, "lowered-rate");
  await verified(page);
}

async function outlastsAStoppedServer(page, server) {
  server.kill("SIGSTOP");
  await shows(page, "#state", "Nothing is arriving");
  await showsNothingAsLive(page);
  assert.equal(await page.title(), "Nothing is arriving · crowd · plaza");
  await review(page, "silent");
  server.kill("SIGCONT");
  await verified(page);
  await shows(page, "#sessions .readout", "1 connected");
}

/** The link drops all that is sent, and neither end is told. */
async function outlastsADeadLink(page, link) {
  link.lose();
  await shows(page, "#state", "Nothing is arriving");
  await page.keyboard.press("ArrowUp");
  await shows(page, "#receipt span", "Steer north. Not confirmed");
  await shows(page, "#state", "Reconnecting");
  link.cut();
  await showsNothingAsLive(page);
  await review(page, "reconnecting");
  link.mend();
  await verified(page);
  await shows(page, "#recoveries", "Resumed");
  assert.equal(await page.locator("#notices").innerText(), "", "it is the same server, at the full rate");
}

async function saysThatTheServerIsNew(page, server, port) {
  server.kill();
  await once(server, "exit");
  await shows(page, "#why", "shutting down");
  const next = await serve(port);
  await shows(page, "#notices", "This is a new server");
  await verified(page);
  await review(page, "new-server");
  next.server.kill();
}

module.exports = async function checkOutages(browser) {
  const { server, url } = await serve(0);
  const link = await openLink(url);
  const check = async (page) => {
    await verified(page);
    await saysThatAPlaceIsEmpty(page);
    await saysThatTheRateIsLowered(page, link, url);
    await outlastsAStoppedServer(page, server);
    await outlastsADeadLink(page, link);
    await saysThatTheServerIsNew(page, server, new URL(url).port);
    assert.equal(await count(page, "divergences"), 0);
  };
  await visit(browser, link.url, check, { hasTouch: true });
};
