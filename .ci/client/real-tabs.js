// A browser that Playwright launches pretends that every tab is in front. In this one, all but one are really hidden.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { existsSync, mkdtempSync, readFileSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { chromium } = require("playwright-core");
const { until } = require("../browser/support.js");

async function launchWithRealTabs(executable) {
  const profile = mkdtempSync(`${tmpdir()}/plaza-tabs-`);
  const flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update"];
  const child = spawn(
    executable,
    [...flags, `--user-data-dir=${profile}`, "--remote-debugging-port=0", "about:blank"],
    {
      stdio: "ignore",
    },
  );
  const portFile = `${profile}/DevToolsActivePort`;
  const port = () => existsSync(portFile) && Number.parseInt(readFileSync(portFile, "utf8"), 10);
  await until("Chromium listens", port);
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port()}`, { noDefaults: true });
  return {
    newTab: () => browser.contexts()[0].newPage(),
    async close() {
      child.kill();
      await once(child, "exit");
      rmSync(profile, { recursive: true, maxRetries: 10 });
    },
  };
}

module.exports = { launchWithRealTabs };
