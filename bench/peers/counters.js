import { createInterface } from "node:readline";

/** Answers each line on stdin with the counters as JSON, and ends the process when stdin ends. */
export function answerWith(counters) {
  createInterface({ input: process.stdin })
    .on("line", () => console.log(JSON.stringify(counters())))
    .on("close", () => process.exit());
}
