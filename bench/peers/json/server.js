// Answers each {type: "move", seq} with {type: "moved", seq, x, y}, without compression.
import { WebSocketServer } from "ws";
import { answerWith } from "../counters.js";

const counters = { received: 0, answered: 0 };
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, backlog: 4096, perMessageDeflate: false });

server.on("connection", (socket) => {
  socket.on("error", (error) => console.error(error.message));
  socket.on("message", (text) => {
    counters.received++;
    const { type, seq, x, y } = JSON.parse(text);
    if (type === "move") {
      counters.answered++;
      socket.send(JSON.stringify({ type: "moved", seq, x, y }));
    }
  });
});
server.on("listening", () => console.log(`listening on ws://127.0.0.1:${server.address().port}/`));
answerWith(() => ({ sessions: server.clients.size, ...counters }));
