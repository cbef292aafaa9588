// The npm package's entry. Only a client makes a mirror, so here that is just a type.
export { Client } from "./client.js";

/** @typedef {import("./catalog.js").Catalog} Catalog */
/** @typedef {import("./client.js").ClientEvents} ClientEvents */
/** @typedef {import("./client.js").ClientOptions} ClientOptions */
/** @typedef {import("./reconnecting-socket.js").Disconnection} Disconnection */
/** @typedef {import("./prediction.js").Displacement} Displacement */
/** @typedef {import("./mirror.js").Entity} Entity */
/** @typedef {import("./event-queue.js").GameEvent} GameEvent */
/** @typedef {import("./mirror.js").Mirror} Mirror */
/** @typedef {import("./prediction.js").Motion} Motion */
/** @typedef {import("./mirror.js").Position} Position */
/** @typedef {import("./catalog.js").Value} Value */
