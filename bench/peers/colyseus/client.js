// Bots on the Colyseus SDK, which decodes every patch. Usage: node client.js URL ROOM SESSIONS
import { Client } from "@colyseus/sdk";
import { answerWith } from "../counters.js";

// As plaza's clients steer.
const STEER_MS = 250;
const MOST_TURN = (2 * Math.PI) / 64;

const [url, roomName, sessions] = process.argv.slice(2);
const client = new Client(url);
const rooms = [];
let received = 0;
let bytes = 0;

answerWith(() => {
  const held = rooms.reduce((sum, room) => sum + (room.state?.entities?.size ?? 0), 0);
  return { sessions: rooms.length, received, bytes, held };
});

while (rooms.length < Number(sessions)) {
  const room = await client.joinOrCreate(roomName);
  room.connection.transport.ws.addEventListener("message", (event) => {
    received++;
    bytes += event.data.byteLength;
  });
  let heading = Math.random() * 2 * Math.PI;
  setInterval(() => {
    heading += (2 * Math.random() - 1) * MOST_TURN;
    room.send("steer", heading);
  }, STEER_MS);
  rooms.push(room);
}
