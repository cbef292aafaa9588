// A Colyseus server of whichever version is installed beside it. It prints its URL once it listens.
// Usage: node server.js [--port N] [--walkers N] [--delay MS] [--lose-every N]
//   town   has walkers that move in every patch, and keeps a dropped player's seat
//   vault  wants a token at the matchmaker, and a name among the join options at the door, and keeps no seat

import { createServer } from "node:http";
import { parseArgs } from "node:util";
import { Room, Server, ServerError } from "@colyseus/core";
import { Encoder, MapSchema, Schema, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { declare } from "./declare.js";

/** @typedef {import("@colyseus/core").Client} Client */

const { values: flags } = parseArgs({
  options: {
    port: { type: "string", default: "0" },
    walkers: { type: "string", default: "20" },
    delay: { type: "string", default: "0" },
    "lose-every": { type: "string", default: "Infinity" },
  },
});
const PATCH_MS = 50;
const SEAT_KEPT_SECONDS = 5;

// Colyseus expects the global that Node.js has had since version 22.
globalThis.WebSocket ??= WebSocket;
Encoder.BUFFER_SIZE = 256 << 10;

const Walker = declare(Schema, { x: "float32", y: "float32" });
const Player = declare(Schema, { x: "number", y: "number", name: "string", gold: "uint16" }, ["gold"]);
const Town = declare(Schema, { tick: "uint32", players: { map: Player }, walkers: { map: Walker } });

class WalkersRoom extends Room {
  state = new Town({ tick: 0, players: new MapSchema(), walkers: new MapSchema() });
  patchRate = PATCH_MS;
  #moveCount = 0;

  onCreate() {
    for (let i = 0; i < Number(flags.walkers); i++) this.state.walkers.set(`w${i}`, new Walker({ x: i, y: 0 }));
    this.setSimulationInterval(() => this.#walk(), PATCH_MS);
    this.onMessage("move", (client, { x, y, seq }) => {
      Object.assign(this.state.players.get(client.sessionId), { x, y });
      if (seq === undefined || ++this.#moveCount % Number(flags["lose-every"]) === 0) return;
      const answer = () => client.send("moved", { seq });
      if (flags.delay === "0") answer();
      else setTimeout(answer, Number(flags.delay));
    });
    this.onMessage("echo", (client, data) => {
      client.send("echo", { data, stampType: typeof data.stamp, date: new Date(5000), missing: undefined });
    });
    // Since 0.18, a room that takes inputs puts its clock before every patch.
    this.defineInput?.(declare(Schema, { jump: "boolean" }));
  }

  /** @type {(client: Client, options: {name?: string}) => void} */
  onJoin(client, { name = "guest" }) {
    const player = new Player({ x: 0, y: 0, name, gold: 7 });
    this.state.players.set(client.sessionId, player);
    client.view = new StateView();
    client.view.add(player);
  }

  /** @type {(client: Client, how: boolean | number) => unknown} */
  onLeave(client) {
    this.state.players.delete(client.sessionId);
  }

  #walk() {
    const tick = ++this.state.tick;
    let phase = 0;
    this.state.walkers.forEach((walker) => {
      walker.x += Math.cos(++phase + tick / 20);
      walker.y += Math.sin(phase + tick / 20);
    });
  }
}

class TownRoom extends WalkersRoom {
  /** @type {(client: Client, how: boolean | number) => Promise<void>} 0.16 says whether it consented, and others give the code. */
  async onLeave(client, how) {
    try {
      if (how === true || how === 4000) super.onLeave(client);
      else await this.allowReconnection(client, SEAT_KEPT_SECONDS);
    } catch {
      super.onLeave(client);
    }
  }
}

class VaultRoom extends WalkersRoom {
  /** @param {string | undefined} token */
  static async onAuth(token) {
    if (token !== "open-sesame") throw new ServerError(401, "wrong token");
    return {};
  }

  /** @type {(client: Client, options: {name?: string}) => void} */
  onJoin(client, options) {
    if (!options.name) throw new ServerError(400, "no name");
    super.onJoin(client, options);
  }
}

const http = createServer();
const server = new Server({
  transport: new WebSocketTransport({ server: http }),
  greet: false,
  gracefullyShutdown: false,
});
server.define("town", TownRoom);
server.define("vault", VaultRoom);
await server.listen(Number(flags.port), "127.0.0.1");
console.log(`listening on ws://127.0.0.1:${Object(http.address()).port}/`);
