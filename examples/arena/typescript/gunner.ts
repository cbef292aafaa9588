// Joins the arena at a URL, says hello, and fires in a circle until its ammunition is gone.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "plaza-client";

const client = new Client(process.argv[2], { name: "gunner" });
client.on("join", () => client.send("say", { line: "Hello!" }));
client.on("event", ({ type, fields }) => console.log(type.name, fields));
client.on("close", ({ reason }) => console.error(reason));

for (let shot = 0; client.state !== "closed"; shot++) {
  client.update();
  if (client.avatar?.fields.ammo === 0) client.close("out of ammunition");
  client.send("shoot", { angle: ((shot % 20) * Math.PI) / 10 });
  await sleep(50);
}
