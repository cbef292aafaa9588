// Two Colyseus rooms: the town, with a StateView for each client, and a match that every client sees whole.
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { answerWith } from "../counters.js";
import { ENTITIES, TICK_MS, Town, Viewpoint } from "./town.js";

const UNITS_PER_METRE = 16;
// As many as a view of the town holds.
const MATCH_ENTITIES = 540;

// Large enough that the encoder never has to grow its buffer and encode again.
Encoder.BUFFER_SIZE = 16 << 20;
const Resident = schema({ x: t.uint16(), y: t.uint16(), kind: t.uint8() }, "Resident");
const State = schema({ entities: t.map(Resident).view() }, "State");
const MatchState = schema({ entities: t.map(Resident) }, "MatchState");

const counters = { sessions: 0, inputs: 0, patches: 0, interest_seconds: 0 };

class TownRoom extends Room {
  town = new Town();
  residents = [];

  onCreate() {
    this.state = new State();
    for (let id = 0; id < ENTITIES; id++) {
      this.residents.push(new Resident({ kind: id % 4 }));
      place(this.residents[id], this.town, id);
      this.state.entities.set(String(id), this.residents[id]);
    }
    this.onMessage("steer", (client, heading) => {
      counters.inputs++;
      client.userData.steer(heading);
    });
    this.setTimestep(() => this.tick(), TICK_MS);
    this.patchRate = null; // One patch for each tick, sent by tick().
  }

  onJoin(client) {
    counters.sessions++;
    client.view = new StateView();
    client.userData = new Viewpoint();
  }

  tick() {
    this.town.advance((id) => place(this.residents[id], this.town, id));
    const began = performance.now();
    for (const { view, userData: eye } of this.clients) {
      eye.walk();
      this.town.refresh(
        eye,
        (id) => view.add(this.residents[id]),
        (id) => view.remove(this.residents[id]),
      );
    }
    counters.interest_seconds += (performance.now() - began) / 1000;
    this.broadcastPatch();
  }
}

/** Colyseus encodes one patch for all of its clients, so the server has time to spare and never holds them back. */
class MatchRoom extends Room {
  town = new Town();

  onCreate() {
    this.state = new MatchState();
    const residents = Array.from({ length: MATCH_ENTITIES }, (_, id) => new Resident({ kind: id % 4 }));
    residents.forEach((resident, id) => {
      place(resident, this.town, id);
      this.state.entities.set(String(id), resident);
    });
    this.onMessage("steer", () => counters.inputs++);
    this.setTimestep(() => {
      this.town.advance((id) => id < MATCH_ENTITIES && place(residents[id], this.town, id));
      this.broadcastPatch();
      counters.patches += this.clients.length;
    }, TICK_MS);
    this.patchRate = null;
  }

  onJoin() {
    counters.sessions++;
  }
}

function place(resident, town, id) {
  resident.x = Math.round(town.xs[id] * UNITS_PER_METRE);
  resident.y = Math.round(town.ys[id] * UNITS_PER_METRE);
}

const transport = new WebSocketTransport({ pingInterval: 0, perMessageDeflate: false });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("town", TownRoom);
server.define("match", MatchRoom);
await server.listen(0, "127.0.0.1");
console.log(`listening on ws://127.0.0.1:${transport.server.address().port}`);
answerWith(() => counters);
