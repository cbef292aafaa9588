// Holds /client.js to all that release 1.0's showed and sent, on the same traffic.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Replay, importClient, readRecording } = require("./replay.js");

const HELLO = 1;
/** A pause that is long enough to lose the timeline. It ends before the recording's link is cut. */
const isHidden = (millis) => millis > 6_000 && millis < 10_000;
/** Release 1.0 does not notice the silence that follows. */
const END_MILLIS = 18_000;

/** Its public state as plain values. */
function snapshot({ mirror, ...client }) {
  const entities = [...(mirror ?? [])];
  return structuredClone({
    ...client,
    mirror: mirror && { entities, size: mirror.size, keyDigest: mirror.keyDigest, valueDigest: mirror.valueDigest },
  });
}

/** Plays as a page of 1.0 does, and gives what it could observe after each update. */
function play(t, { Client, Mirror }) {
  const replay = new Replay(t);
  const client = new Client(new URL("ws://recorded/"), { name: "ada" });
  const heard = [];
  const seen = [];
  client.addEventListener("welcome", () => heard.push(client.mirror instanceof Mirror));
  client.addEventListener("rebuild", ({ detail }) => heard.push(detail));
  for (const step of readRecording("town-1").steps.filter(({ millis }) => millis < END_MILLIS)) {
    replay.take(step);
    if (isHidden(step.millis)) continue;
    if (step.kind === "send") {
      const command = client.catalog.commands.find(({ name }) => name === step.name);
      heard.push(client.send(command, ...step.values));
    } else if (step.kind === "update") {
      // As the viewer's button does, which makes the mirror diverge.
      if (step.millis > 17_000) for (const { key } of [...client.mirror].slice(0, 1)) client.mirror.remove(key);
      client.update();
      const sent = replay.sent.splice(0).filter(([type]) => type !== HELLO);
      seen.push({ millis: step.millis, heard: heard.splice(0), sent, client: snapshot(client) });
    }
  }
  client.close("done");
  return [...seen, { client: snapshot(client), isSent: client.send(client.catalog.commands[0], 0, 0) }];
}

/** Leaves out the properties that have been added since. */
function narrowed(value, like) {
  if (Array.isArray(value)) return value.map((each, i) => narrowed(each, like?.[i]));
  if (Object(value) !== value || Object(like) !== like) return value;
  return Object.fromEntries(Object.keys(like).map((key) => [key, narrowed(value[key], like[key])]));
}

test("/client.js does all that release 1.0's did", async (t) => {
  const modules = [await importClient("client-1.0.js"), await importClient("client.js")];
  const runs = [];
  for (const module of modules) await t.test("it plays", (run) => runs.push(play(run, module)));
  const [released, today] = runs;

  for (const [i, expected] of released.entries()) assert.deepEqual(narrowed(today[i], expected), expected);
  const { restarts, divergences, valueChecks } = released.at(-1).client.counts;
  assert.ok(restarts > 0 && divergences > 0 && valueChecks > 0, "the recording has a restart and a divergence");
  for (const name of Object.keys(modules[0])) {
    const [before, now] = modules.map((module) => Object.getOwnPropertyNames(module[name].prototype));
    assert.deepEqual(
      before.filter((member) => !now.includes(member)),
      [],
    );
  }
});
