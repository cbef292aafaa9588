// What the checks of the viewer and of its client share.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const net = require("node:net");
const { setTimeout: sleep } = require("node:timers/promises");

async function until(what, isSo) {
  for (let tries = 0; !(await isSo()); tries++) {
    assert.ok(tries < 600, `never: ${what}`);
    await sleep(100);
  }
}

/** A way to a server on loopback that can lose all that passes, hold back acks, and be cut. Each lasts until `mend`. */
async function openLink(serverUrl) {
  const sockets = new Set();
  const clients = new Set();
  let state = "up";
  const relay = net.createServer((near) => {
    if (state === "cut") return near.destroy();
    clients.add(near);
    const far = net.connect(new URL(serverUrl).port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("data", (bytes) => state === "up" && to.write(bytes));
      from.on("error", () => to.destroy()).on("close", () => to.end());
    }
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${relay.address().port}/`,
    lose: () => (state = "losing"),
    /** Holds back what the clients that are connected now send. */
    holdUploads() {
      for (const socket of clients) socket.pause();
    },
    mend() {
      state = "up";
      for (const socket of clients) socket.resume();
    },
    cut() {
      state = "cut";
      for (const socket of sockets) socket.destroy();
    },
  };
}

module.exports = { openLink, until };
