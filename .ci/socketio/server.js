// A game and chat server on socket.io, with trouble that a check can plant.
const { createServer } = require("node:http");
const { isDeepStrictEqual, parseArgs } = require("node:util");

const { values: flags } = parseArgs({
  options: {
    library: { type: "string", default: "socket.io" },
    options: { type: "string", default: "{}" },
    delay: { type: "string", default: "0" },
  },
});

const http = createServer((_request, response) => response.writeHead(404).end());
const io = require(flags.library)(http, JSON.parse(flags.options));
const later = (action) => setTimeout(action, Number(flags.delay));
let shots = 0;

const game = io.of("/game");
game.use(({ handshake: { auth } }, next) =>
  next(auth.token === `example-token-${auth.name}` ? undefined : new Error("who are you?")),
);
game.on("connection", (socket) => {
  socket.on("move", (_to, callback) => later(() => callback("ok")));
  socket.on("chat", (line) => later(() => socket.broadcast.emit("chat", line)));
  socket.on("shoot", (callback) => ++shots % 10 !== 0 && callback());
  socket.on("echo", (...args) => args.pop()(...args));
  socket.on("quiz", async (...args) => {
    const answer = await socket.emitWithAck("question", ...args);
    socket.emit("marked", isDeepStrictEqual(answer, args));
  });
  socket.on("drop", () => {
    socket.conn.close();
    game.emit("missed");
  });
  socket.on("kick", () => socket.disconnect());
  socket.on("hang", () => clearTimeout(socket.conn.pingIntervalTimer));
  socket.emit("welcome", socket.recovered);
});

setInterval(() => io.emit("tick"), 100);
http.listen(0, "127.0.0.1", () => console.log(`listening on ws://127.0.0.1:${http.address().port}/`));
