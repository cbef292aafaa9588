// Sends this page's commands, and tells what became of each.
/** @import { Command, Value } from "../client/catalog.js" */
/** @import { Client } from "../client/client.js" */

/** @typedef {{ tone: "good" | "busy" | "bad", text: string }} Receipt */

const CONFIRMATION_MILLIS = 3000;

export class Receipts {
  /** Commands that are not reliable are numbered from 1 on each connection, and each frame names the last one applied. */
  #lastId = 0;
  /** @type {{ id: number, sentMillis: number, tell: (receipt: Receipt) => void }[]} */
  #awaited = [];
  /** A frame of an earlier connection, whose ids mean nothing on this one. @type {Client["frame"]} */
  #oldFrame = null;
  #client;
  #onApplied;

  /** @param {Client} client @param {() => void} onApplied */
  constructor(client, onApplied) {
    this.#client = client;
    this.#onApplied = onApplied;
    client.on("welcome", () => {
      this.#lastId = 0;
      this.#oldFrame = client.frame;
    });
    client.on("close", () =>
      this.#settle(() => true, { tone: "bad", text: "Not confirmed: the connection was lost." }),
    );
  }

  /** Throws for a mistake in the values. @param {Command} command @param {Value[]} values @param {(receipt: Receipt) => void} tell */
  send(command, values, tell) {
    if (!this.#client.send(command, ...values)) {
      tell({ tone: "bad", text: "Not sent: the server is not taking commands from this page." });
    } else if (!command.isReliable) {
      this.#awaited.push({ id: ++this.#lastId, sentMillis: performance.now(), tell });
      tell({ tone: "busy", text: "Sent." });
    } else if (this.#client.state === "reconnecting") {
      tell({ tone: "busy", text: "It will be sent when the session resumes." });
    } else tell({ tone: "good", text: "Sent." });
  }

  /** Call it after each update of the client. */
  check() {
    const { frame } = this.#client;
    const appliedId = frame && frame !== this.#oldFrame ? frame.lastCommand : 0;
    if (this.#settle(({ id }) => id <= appliedId, { tone: "good", text: "Applied." })) this.#onApplied();
    this.#settle(({ sentMillis }) => performance.now() - sentMillis > CONFIRMATION_MILLIS, {
      tone: "bad",
      text: "Not confirmed by the server.",
    });
  }

  /** Says whether any was settled. @param {(sent: { id: number, sentMillis: number }) => boolean} isSettled @param {Receipt} receipt */
  #settle(isSettled, receipt) {
    const settled = this.#awaited.filter(isSettled);
    this.#awaited = this.#awaited.filter((sent) => !settled.includes(sent));
    for (const { tell } of settled) tell(receipt);
    return settled.length > 0;
  }
}
