// Plays the arena's page at PAGE in Chromium, at 100 ms of latency, and measures how it moves.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");
const { until } = require("../browser/support.js");

const { CHROMIUM, PAGE, SCREENSHOTS } = process.env;
const RUN_METRES_PER_SECOND = 8;
const MIDDLE_METRES = 75;
const HOSTILE = "<img src=x>";

/** Runs in the arena's page. It leaves in `pictures` where each player was at each update, and in `keyMillis` the first key. */
async function watchPlayers() {
  const { client } = await import("./arena.js");
  const update = client.update.bind(client);
  Object.assign(globalThis, { client, pictures: [] });
  client.update = () => {
    const millis = performance.now();
    update();
    const players = [...(client.mirror ?? [])].filter(({ type }) => type.name === "player");
    pictures.push({ millis, players: players.map(({ key, x, y, drawX, drawY }) => ({ key, x, y, drawX, drawY })) });
  };
  addEventListener("keydown", () => (globalThis.keyMillis ??= performance.now()));
}

/** The speed from each picture to the next, of the players that are running by the server's word from well before to after it. */
function speedsOf(pictures, isWanted) {
  const find = (picture, key) => picture?.players.find((it) => it.key === key);
  return pictures.flatMap(({ millis, players }, i) => {
    const [earlier, last] = [pictures.findLast((it) => it.millis < millis - 250), pictures[i - 1]];
    const later = pictures.find((it) => it.millis > millis + 250);
    return players
      .filter(({ key }) => isWanted(key))
      .flatMap((player) => {
        const [from, before, to] = [earlier, last, later].map((picture) => find(picture, player.key));
        if (!from || !before || !to) return [];
        const serverSpeed = (1000 * Math.hypot(to.x - from.x, to.y - from.y)) / (later.millis - earlier.millis);
        if (Math.abs(serverSpeed / RUN_METRES_PER_SECOND - 1) > 0.15) return [];
        return (1000 * Math.hypot(player.drawX - before.drawX, player.drawY - before.drawY)) / (millis - last.millis);
      });
  });
}

/** Without interpolation, two pictures in three would show no motion and the third a leap. A busy machine spoils all but the median. */
function requireEven(t, who, speeds) {
  const percentile = (share) => speeds.toSorted((a, b) => a - b)[Math.floor(share * speeds.length)];
  const figures = [0.01, 0.25, 0.5, 0.75, 0.99].map((share) => `p${100 * share} ${percentile(share).toFixed(1)}`);
  t.diagnostic(`${who}, in m/s over ${speeds.length} steps: ${figures.join(", ")}`);
  assert.ok(Math.abs(percentile(0.5) / RUN_METRES_PER_SECOND - 1) < 0.3, who);
}

test("the arena answers a key at once and moves evenly, at 100 ms of latency", async (t) => {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 640 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${PAGE}?latency=100&name=${encodeURIComponent(HOSTILE)}`);
  await page.evaluate(watchPlayers);
  await until("it has joined", () => page.evaluate(() => client.avatar !== undefined && pictures.length > 30));
  const avatarKey = await page.evaluate(() => client.avatarKey);

  let pictures = [];
  const speeds = (ofAvatar) => speedsOf(pictures, (key) => (key === avatarKey) === ofAvatar);
  for (let leg = 0; leg < 4 || speeds(true).length < 30 || speeds(false).length < 30; leg++) {
    assert.ok(leg < 40, "it has met no bot");
    const { x, y } = await page.evaluate(() => ({ x: client.avatar.x, y: client.avatar.y }));
    const key = leg % 2 ? (x < MIDDLE_METRES ? "d" : "a") : y < MIDDLE_METRES ? "ArrowDown" : "ArrowUp";
    await page.keyboard.press(key, { delay: 1500 });
    await sleep(200);
    pictures = await page.evaluate(() => pictures);
  }
  requireEven(t, "The avatar", speeds(true));
  requireEven(t, "The bots", speeds(false));

  const keyMillis = await page.evaluate(() => keyMillis);
  const avatarIn = ({ players }) => players.find(({ key }) => key === avatarKey);
  const atRest = avatarIn(pictures.findLast(({ millis }) => millis < keyMillis));
  const afterKey = pictures.filter(({ millis }) => millis > keyMillis);
  const [drawn, served] = ["drawY", "y"].map((axis) => afterKey.find((it) => avatarIn(it)[axis] !== atRest[axis]));
  const picturesPerSecond = (1000 * pictures.length) / (pictures.at(-1).millis - pictures[0].millis);
  t.diagnostic(
    `From key to motion: ${Math.round(drawn.millis - keyMillis)} ms, and ${Math.round(served.millis - keyMillis)} ms without prediction, at ${Math.round(picturesPerSecond)} pictures a second`,
  );
  assert.equal(drawn, afterKey[0], "the avatar moves in the first picture after the key");
  assert.ok(await page.evaluate(() => client.rttMicros > 95_000), "the link is slow");

  await page.keyboard.press("Enter");
  await page.keyboard.type("hello, wasd");
  await page.keyboard.press("Enter");
  await page.getByText(`${HOSTILE}: hello, wasd`).waitFor();
  await page.evaluate(() => client.on("event", ({ fields }) => (globalThis.isAnswered ||= "shot" in fields)));
  await page.mouse.move(700, 200);
  await page.mouse.down();
  await until("a shot is answered", () => page.evaluate(() => globalThis.isAnswered));
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/arena.png` });
  assert.deepEqual(errors, []);
});
