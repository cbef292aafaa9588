// Turns the keyboard and the pointer into commands.
import { byId } from "./dom.js";
/** @import { Client } from "plaza-client" */

const RELOAD_MILLIS = 200;

export class Controls {
  /** From the avatar, which is in the middle of the window, to the pointer. */
  aim = 0;
  /** @type {Set<string>} */
  #keysDown = new Set();
  /** The angle of the run that the server was last told of. @type {number | null} */
  #heading = null;
  #isFiring = false;
  #reloadedMillis = 0;
  #client;
  #onShot;

  /** @param {Client} client @param {(angle: number) => void} onShot */
  constructor(client, onShot) {
    this.#client = client;
    this.#onShot = onShot;
    this.#listenToKeys();
    this.#listenToPointer();
    byId("chat").onsubmit = (event) => {
      event.preventDefault();
      const line = byId("line");
      if (line.value && client.send("say", { line: line.value })) line.value = "";
      line.blur();
    };
    // The arena stops a player whose connection is lost.
    client.on("welcome", () => {
      this.#heading = null;
      this.#steer();
    });
  }

  /** A button that is held keeps firing. */
  fireIfDue() {
    if (!this.#isFiring || performance.now() < this.#reloadedMillis || !this.#client.avatar?.fields.ammo) return;
    this.#reloadedMillis = performance.now() + RELOAD_MILLIS;
    if (this.#client.send("shoot", { angle: this.aim })) this.#onShot(this.aim);
  }

  #listenToKeys() {
    addEventListener("keydown", (event) => {
      if (event.target === byId("line") || event.ctrlKey || event.metaKey) return;
      if (event.key === "Enter") {
        event.preventDefault();
        byId("line").focus();
      }
      this.#keysDown.add(event.code);
      this.#steer();
    });
    addEventListener("keyup", ({ code }) => {
      this.#keysDown.delete(code);
      this.#steer();
    });
    // A key that is let go in another window sends no keyup here.
    addEventListener("blur", () => {
      this.#keysDown.clear();
      this.#isFiring = false;
      this.#steer();
    });
  }

  #listenToPointer() {
    const aimAt = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      this.aim = Math.atan2(clientY - innerHeight / 2, clientX - innerWidth / 2);
    };
    addEventListener("pointermove", aimAt);
    byId("picture").onpointerdown = (event) => {
      aimAt(event);
      this.#isFiring = event.button === 0;
      this.fireIfDue();
    };
    addEventListener("pointerup", () => {
      this.#isFiring = false;
    });
  }

  #steer() {
    const isDown = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => this.#keysDown.has(code)));
    const right = isDown("KeyD", "ArrowRight") - isDown("KeyA", "ArrowLeft");
    const down = isDown("KeyS", "ArrowDown") - isDown("KeyW", "ArrowUp");
    const angle = right || down ? Math.atan2(down, right) : null;
    if (angle === this.#heading) return;
    this.#heading = angle;
    if (angle === null) this.#client.send("stop");
    else this.#client.send("move", { angle });
  }
}
