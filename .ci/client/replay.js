// Takes a JavaScript client through a session that Recorder.java wrote down, on a clock and a socket that it controls.
const { readFileSync } = require("node:fs");

const readRecording = (name) => JSON.parse(readFileSync(`${process.env.RECORDINGS}/${name}.json`, "utf8"));
const importClient = (name) =>
  import(`data:text/javascript;base64,${readFileSync(`${process.env.RECORDINGS}/${name}`, "base64")}`);

class Replay {
  /** What the client has written. */
  sent = [];
  #millis = 0;
  #timers;
  #socket;

  /** It stands in for the globals until the test ends. */
  constructor(test) {
    const replay = this;
    class RecordedSocket {
      static OPEN = 1;
      readyState = 0;
      constructor() {
        replay.#socket = this;
      }
      send(bytes) {
        replay.sent.push([...bytes]);
      }
      close() {}
    }
    const { WebSocket } = globalThis;
    globalThis.WebSocket = RecordedSocket;
    performance.now = () => this.#millis;
    this.#timers = test.mock.timers;
    this.#timers.enable({ apis: ["setTimeout"] });
    test.after(() => {
      globalThis.WebSocket = WebSocket;
      delete performance.now;
    });
  }

  /** Moves the clock to a step, and does it if it is the link's. */
  take({ kind, millis, base64, code }) {
    this.#millis = millis;
    if (kind === "connect") this.#timers.runAll();
    if (kind === "open") Object.assign(this.#socket, { readyState: 1 }).onopen();
    if (kind === "message") this.#socket.onmessage({ data: Buffer.from(base64, "base64") });
    if (kind === "close") this.#socket.onclose({ code, reason: "" });
  }
}

module.exports = { Replay, importClient, readRecording };
