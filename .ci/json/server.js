// A game and chat server on the ws library, with trouble that a check can plant.
const { parseArgs } = require("node:util");
const { WebSocketServer } = require("ws");

const { values: flags } = parseArgs({
  options: {
    delay: { type: "string", default: "0" },
    "lose-every": { type: "string", default: "0" },
    "token-prefix": { type: "string" },
    subprotocol: { type: "string" },
    deflate: { type: "boolean", default: false },
  },
});

const server = new WebSocketServer({
  host: "127.0.0.1",
  port: 0,
  perMessageDeflate: flags.deflate && { threshold: 0 },
  handleProtocols: (offered) => offered.has(flags.subprotocol) && flags.subprotocol,
  verifyClient: ({ req }) =>
    !flags["token-prefix"] || Boolean(req.headers.authorization?.startsWith(`Bearer ${flags["token-prefix"]}`)),
});
let moves = 0;

function sendLater(sockets, message) {
  const text = JSON.stringify(message);
  const send = () => {
    for (const socket of sockets) socket.send(text);
  };
  if (Number(flags.delay) > 0) setTimeout(send, Number(flags.delay));
  else send();
}

server.on("connection", (socket) => {
  socket.on("message", (text, isBinary) => {
    const message = isBinary ? {} : JSON.parse(text);
    if (message.type === "join") {
      sendLater([socket], { type: "joined", name: message.name, protocol: socket.protocol });
    } else if (message.type === "move" && typeof message.seq === "number") {
      if (++moves % Number(flags["lose-every"]) !== 0) sendLater([socket], { ...message, type: "moved" });
    } else if (message.type === "chat") {
      sendLater(server.clients, message);
    } else {
      socket.close(1008, "no such message");
    }
  });
});
server.on("listening", () => console.log(`listening on ws://127.0.0.1:${server.address().port}/`));
