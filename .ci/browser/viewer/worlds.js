// Worlds of a user's own: one with awkward names and fields, and one with every feature for games.
const assert = require("node:assert/strict");
const { openLink, until } = require("../support.js");
const { count, review, shows, verified, visit } = require("./page.js");

const { AWKWARD, EVENTFUL } = process.env;
const MARKUP = "</script><img src=x>";

async function checkAwkward(page) {
  await verified(page);
  assert.equal(await page.locator("h1").innerText(), MARKUP);
  assert.match(await page.locator("#legend").innerText(), /<\/script><img src=x>.*=1\+1/s);
  await until("an entity is pointed at", async () => {
    const { width, height } = await page.locator("#picture").boundingBox();
    await page.mouse.move(width / 2 + Math.random() * 10, height / 2);
    return page.locator("#entity", { hasText: MARKUP }).isVisible();
  });
  assert.equal(await page.locator("img").count(), 0, "a name makes no element");
  assert.ok(await page.locator("#steer-hint").isHidden(), "only the catalog's commands are offered");
  assert.equal(await count(page, "divergences"), 0);
  await shows(page, "#map-off", "--client-map");
  await page.mouse.move(0, 0);
  await review(page, "awkward");
}

async function sendFromForm(page, command, values) {
  await page.locator("#command").selectOption(`${command} (reliable)`);
  for (const [name, value] of Object.entries(values)) await page.locator("#arguments").getByLabel(name).fill(value);
  await page.getByRole("button", { name: "Send" }).click();
}

async function checkEventful(page, link) {
  await verified(page);
  await shows(page, "#avatar", /name<img src=x>\\u202eammoprivate\d+id-9223372036854775807/);
  await sendFromForm(page, "drum", { count: "1100" });
  await shows(page, "#feed .missed", /^\d+ events missed$/);
  await sendFromForm(page, "say", { line: "é".repeat(201), id: "1" });
  await shows(page, "#outcome", "at most 400 bytes");

  link.cut();
  await shows(page, "#state", "Reconnecting");
  await sendFromForm(page, "say", { line: `${MARKUP}\u202e${"w".repeat(300)}`, id: "9007199254740993" });
  link.mend();
  await shows(page, "#feed .note", "resumed");
  await shows(page, "#feed .event", `chat line: ${MARKUP}\\u202e${"w".repeat(300)} id: 9007199254740993`);
  await verified(page);
  assert.equal(await page.locator("img").count(), 0, "a text makes no element");
  assert.ok(
    await page.locator("aside").evaluate((aside) => aside.scrollWidth <= aside.clientWidth),
    "a long line wraps",
  );
  assert.equal(await count(page, "divergences"), 0);
  await review(page, "eventful");
}

async function showsARefusal(page) {
  await shows(page, "#state", "Refused");
  assert.equal(await page.locator("#why").innerText(), "no <img src=x>\\u202e for you (4003)");
  await review(page, "refused");
}

module.exports = async function checkWorlds(browser) {
  await visit(browser, AWKWARD, checkAwkward);
  const link = await openLink(EVENTFUL);
  await visit(browser, `${link.url}?name=${encodeURIComponent("<img src=x>\u202e")}`, (page) =>
    checkEventful(page, link),
  );
  await visit(browser, `${EVENTFUL}?login=wrong`, showsARefusal);
};
