// Runs the checks of the viewer and of its client, several at a time. .ci/checks/viewer sets the environment.
const { chromium } = require("playwright-core");
const checkClient = require("./client.js");
const checkHiddenTab = require("./viewer/hidden-tab.js");
const checkOutages = require("./viewer/outages.js");
const checkTown = require("./viewer/town.js");
const checkWorlds = require("./viewer/worlds.js");

const { CHROMIUM, EVENTFUL } = process.env;

(async () => {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    await Promise.all([
      checkOutages(browser),
      checkTown(browser),
      checkClient(browser, EVENTFUL)
        .then(() => checkWorlds(browser))
        .then(checkHiddenTab),
    ]);
    console.log("The viewer draws, checks, recovers, and says when it is not live");
  } finally {
    await browser.close();
  }
})();
