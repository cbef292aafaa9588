/** A WebSocket that holds up every message, to show how the game feels on a slow link. */
export class DelayedSocket extends WebSocket {
  /** What it adds to a round trip, half in each direction. */
  static addedMillis = 0;

  #sending = Promise.resolve();
  #receiving = Promise.resolve();

  /** @param {string | URL} url */
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => {
      event.stopImmediatePropagation();
      this.#receiving = delayedAfter(this.#receiving, () => this.onmessage?.(event));
    });
  }

  /** @param {Parameters<WebSocket["send"]>[0]} data */
  send(data) {
    this.#sending = delayedAfter(this.#sending, () => this.readyState === WebSocket.OPEN && super.send(data));
  }
}

/** Messages keep their order even when the delay is lowered. @param {Promise<void>} previous @param {() => void} deliver */
async function delayedAfter(previous, deliver) {
  if (DelayedSocket.addedMillis > 0) await new Promise((resolve) => setTimeout(resolve, DelayedSocket.addedMillis / 2));
  await previous;
  deliver();
}
