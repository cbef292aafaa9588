// The npm package's entry. It adds to /client.js only the names of the types.
export { Client, Mirror } from "./client.js";

/** @typedef {import("./catalog.js").Catalog} Catalog */
/** @typedef {import("./client.js").ClientOptions} ClientOptions */
/** @typedef {import("./mirror.js").Entity} Entity */
/** @typedef {import("./event-queue.js").GameEvent} GameEvent */
/** @typedef {import("./mirror.js").Position} Position */
/** @typedef {import("./catalog.js").Value} Value */
