// The npm package in Node.js, against the arena at SERVER.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { openLink, until } = require("../browser/support.js");

const { SERVER } = process.env;

/** A client that is updated until the test ends, with what its updates have thrown. */
async function play(t, url, options) {
  const { Client } = await import("plaza-client");
  const client = new Client(url, options);
  const thrown = [];
  const timer = setInterval(() => {
    try {
      client.update();
    } catch (error) {
      thrown.push(error.message);
    }
  }, 10);
  t.after(() => {
    clearInterval(timer);
    client.close();
  });
  return { client, thrown };
}

for (const [name, WebSocket] of Object.entries({ "Node.js": undefined, ws: require("ws") })) {
  test(`on the WebSocket of ${name}, it waits for a server, and resumes after a cut`, async (t) => {
    const link = await openLink(SERVER);
    link.cut();
    // Node.js 20 can miss a cut during the upgrade, and then only the silence ends the attempt.
    const { client } = await play(t, link.url.replace("http", "ws"), { WebSocket, silenceLimitMillis: 4000 });
    const heard = [];
    client.on("join", () => heard.push("join"));
    client.on("resume", () => heard.push("resume"));
    client.on("close", ({ code, willReconnect }) => heard.push(`close ${code} ${willReconnect}`));
    for (const welcome of ["join", "resume"]) {
      link.cut();
      await until("it is lost", () => client.state === "reconnecting");
      link.mend();
      await until(welcome, () => client.state === "verified" && client.avatar);
    }
    assert.deepEqual(heard, ["close 1006 true", "join", "close 1006 true", "resume"]);
  });
}

test("a close with no code, as from a proxy, is a lost connection", async (t) => {
  const proxy = new (require("ws").WebSocketServer)({ host: "127.0.0.1", port: 0 });
  t.after(() => proxy.close());
  proxy.on("connection", (socket) => socket.close());
  await until("it listens", () => proxy.address());
  const { client } = await play(t, `ws://127.0.0.1:${proxy.address().port}`);
  await until("it is closed", () => client.lastClose);
  assert.equal(client.lastClose.code, 1006);
  assert.equal(client.state, "reconnecting");
});

test("a mistake in connecting says what to do", async (t) => {
  const { Client } = await import("plaza-client");
  assert.throws(() => new Client("udp://127.0.0.1:7700"), /speaks only WebSocket/);
  assert.throws(() => new Client(SERVER, { playoutDelayMillis: "1s" }), /playoutDelayMillis must be a number.*"1s"/);
  const { WebSocket } = globalThis;
  t.after(() => Object.assign(globalThis, { WebSocket }));
  globalThis.WebSocket = undefined;
  assert.throws(() => new Client(SERVER), /Use Node.js 22 or later, or install the package ws/);
});

test("a mistake in a prediction comes out of update, and the session goes on", async (t) => {
  const { client, thrown } = await play(t, SERVER);
  client.predictHeld("run", (at) => at);
  client.predictHeld("move", ({ x, y }, { heading }) => ({ x: x + heading, y: y * 0 }));
  await until("it has an avatar", () => client.avatar);
  assert.deepEqual(thrown.splice(0), ['There is no command "run". This world has: move, stop, shoot, say.']);
  assert.throws(() => client.predictOnce("jump", (at) => at), /There is no command "jump"/);

  client.send("move", { angle: 0 });
  await until("the rule is called", () => thrown.length > 0);
  assert.equal(
    thrown[0],
    "The rule for move gave { x: NaN, y: 0 }. It must give two numbers, { x, y }. Its command has: angle.",
  );
  assert.equal(client.state, "verified");
});
