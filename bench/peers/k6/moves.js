// Opens SOCKETS connections for each virtual user. Each sends INPUT_HZ moves a second, finds each answer by its number,
// and times it. A move with no answer after two seconds is a timeout.
import { WebSocket } from "k6/experimental/websockets";
import { Counter, Trend } from "k6/metrics";

const PERIOD_MS = 1000 / Number(__ENV.INPUT_HZ);
const TIMEOUT_MOVES = 2000 / PERIOD_MS;

const moveReply = new Trend("move_reply", true);
const timeouts = new Counter("timeouts");

// With no tags, the sample that k6 takes of every message is at its cheapest.
export const options = { systemTags: [], summaryTrendStats: ["count", "p(99)"] };

function open() {
  const socket = new WebSocket(__ENV.URL);
  const sentAt = new Map();
  let seq = 0;
  const move = () => {
    // This is cheaper than a timer for each move.
    if (sentAt.delete(++seq - TIMEOUT_MOVES)) timeouts.add(1);
    sentAt.set(seq, Date.now());
    socket.send(JSON.stringify({ type: "move", seq, x: 12.5, y: 40.25 }));
  };
  socket.onmessage = ({ data }) => {
    const answer = JSON.parse(data);
    const began = sentAt.get(answer.seq);
    if (answer.type === "moved" && sentAt.delete(answer.seq)) moveReply.add(Date.now() - began);
  };
  // Scattered over the period, as plaza's clients are.
  socket.onopen = () => setTimeout(() => setInterval(move, PERIOD_MS), Math.random() * PERIOD_MS);
}

export default function () {
  for (let i = 0; i < Number(__ENV.SOCKETS); i++) open();
}

export function handleSummary({ metrics }) {
  const count = (name) => metrics[name]?.values.count ?? 0;
  return { stdout: JSON.stringify({ replies: count("move_reply"), timeouts: count("timeouts") }) };
}
