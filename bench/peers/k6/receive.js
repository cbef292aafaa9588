// Opens SOCKETS connections for each virtual user. Each counts its frames, without decoding them, and sends INPUT_HZ
// inputs a second. An input begins with the count since the last one, so the server knows what the script has seen.
import { WebSocket } from "k6/experimental/websockets";

const INPUT_BYTES = 24;

// With no tags, the sample that k6 takes of every message is at its cheapest.
export const options = { systemTags: [] };

function open() {
  const socket = new WebSocket(__ENV.URL);
  const input = new Uint8Array(INPUT_BYTES);
  let frames = 0;
  socket.binaryType = "arraybuffer";
  socket.onmessage = () => {
    frames++;
  };
  socket.onopen = () =>
    setInterval(() => {
      input[0] = frames;
      frames = 0;
      socket.send(input.buffer);
    }, 1000 / Number(__ENV.INPUT_HZ));
}

export default function () {
  for (let i = 0; i < Number(__ENV.SOCKETS); i++) open();
}
