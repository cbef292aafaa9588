// A state with every kind of field and collection, and seeded random changes to it.
import * as colyseus from "@colyseus/schema";
import { declare } from "./declare.js";

const { ArraySchema, CollectionSchema, MapSchema, Schema, SetSchema } = colyseus;

/** @typedef {import("./declare.js").Instance} Instance */
/** @typedef {(bound: number) => number} Random Gives a whole number below the bound. */

/** Whether this is the schema library of Colyseus 0.18, which adds streams and quantized numbers. */
export const IS_0_18 = "StreamSchema" in colyseus;

/** @type {(seed: number) => Random} */
export function seeded(seed) {
  let state = BigInt(seed);
  return (bound) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number((state >> 32n) % BigInt(bound));
  };
}

/** @type {<T>(random: Random, items: Iterable<T>) => T} Undefined if there are none. */
export function pick(random, items) {
  const all = [...items];
  return all[random(all.length || 1)];
}

/** @type {(random: Random) => bigint} */
const bits64 = (random) => (BigInt(random(2 ** 32)) << 32n) | BigInt(random(2 ** 32));

/** @type {Record<string, (random: Random) => unknown>} */
const PRIMITIVES = {
  boolean: (random) => random(2) === 1,
  int8: (random) => random(2 ** 8) - 2 ** 7,
  uint8: (random) => random(2 ** 8),
  int16: (random) => random(2 ** 16) - 2 ** 15,
  uint16: (random) => random(2 ** 16),
  int32: (random) => random(2 ** 32) - 2 ** 31,
  uint32: (random) => random(2 ** 32),
  int64: (random) => (random(2 ** 20) - 2 ** 19) * 2 ** 32 + random(2 ** 32),
  uint64: (random) => random(2 ** 20) * 2 ** 32 + random(2 ** 32),
  bigint64: (random) => BigInt.asIntN(64, bits64(random)),
  biguint64: bits64,
  float32: (random) => Math.fround(random(1e6) / 7 - 5e4),
  float64: (random) => random(1e9) / 7 - 5e7,
  number: (random) => pick(random, [1, -1, 0.25]) * random(2 ** pick(random, [4, 7, 8, 15, 16, 22])) || 0,
  string: (random) => pick(random, ["", "a", "é", "広場", "🎲"]).repeat(pick(random, [1, 1, 1, 20, 90])) + random(1e6),
};

const QUANTIZED = {
  clamped: { min: 0, max: 10, bits: 8 },
  centred: { min: -1, max: 1, bits: 16 },
  wrapped: { min: 0, max: 360, bits: 32, mode: "wrap" },
};

/** @type {(options: any) => unknown} */
const quantized = (options) => /** @type {any} */ (colyseus).t.quantized(options).toDefinition().type;

const Primitives = declare(Schema, {
  ...Object.fromEntries(Object.keys(PRIMITIVES).map((name) => [name, name])),
  ...Object.fromEntries(Object.entries(IS_0_18 ? QUANTIZED : {}).map(([name, range]) => [name, quantized(range)])),
});
const Point = declare(Schema, { x: "int16", y: "float64" });
const Unit = declare(Schema, { id: "uint32", hp: "number", at: Point, tags: ["string"], bag: { map: Point } });
const Archer = declare(Unit, { arrows: "uint8" });
const Sniper = declare(Archer, { scope: "string" });
const Player = declare(Schema, { id: "uint32", hp: "number", secret: "string" }, ["secret"]);
const State = declare(
  Schema,
  {
    primitives: Primitives,
    leader: Unit,
    unitMap: { map: Unit },
    unitArray: [Unit],
    unitSet: { set: Unit },
    unitCollection: { collection: Unit },
    numberMap: { map: "number" },
    numberArray: ["number"],
    stringArray: ["string"],
    stringSet: { set: "string" },
    numberCollection: { collection: "int32" },
    players: { map: Player },
    viewMap: { map: Unit },
    viewArray: [Unit],
    ...(IS_0_18 ? { unitStream: { stream: Unit } } : {}),
  },
  ["viewMap", "viewArray"],
);

/** The patch for these has the new object's fields before the object, so no client can decode it. */
const MISENCODED_BEFORE_0_18 = ["unitSet.add", "unitCollection.add", "unitArray.unshift"];

export class RandomState {
  state = new State();
  #lastId = 0;
  #random;

  /** @param {Random} random */
  constructor(random) {
    this.#random = random;
    const kinds = { Map: MapSchema, Array: ArraySchema, Set: SetSchema, Collection: CollectionSchema };
    for (const [suffix, Kind] of Object.entries(kinds)) {
      for (const prefix of ["unit", "number", "string", "view"]) {
        if (prefix + suffix in this.state) this.state[prefix + suffix] = new Kind();
      }
    }
    this.state.primitives = new Primitives();
    this.state.players = new MapSchema();
    if (IS_0_18) this.state.unitStream = new /** @type {any} */ (colyseus).StreamSchema();
    for (let i = 0; i < 3; i++) {
      this.state.unitSet.add(this.#unit());
      this.state.unitCollection.add(this.#unit());
    }

    /** @type {Record<string, () => unknown>} Each kind of change, by name. */
    this.changes = {
      ...this.#fieldChanges(),
      ...this.#unitChanges(),
      ...this.#mapChanges("unitMap", () => this.#unit()),
      ...this.#mapChanges("numberMap", () => PRIMITIVES.number(random)),
      ...this.#mapChanges("players", () => Object.assign(new Player(), { id: ++this.#lastId, hp: 1, secret: "s" })),
      ...this.#mapChanges("viewMap", () => this.#unit()),
      ...this.#arrayChanges("unitArray", () => this.#unit()),
      ...this.#arrayChanges("numberArray", () => PRIMITIVES.number(random)),
      ...this.#arrayChanges("stringArray", () => PRIMITIVES.string(random)),
      ...this.#setChanges("unitSet", () => this.#unit()),
      ...this.#setChanges("unitCollection", () => this.#unit()),
      ...this.#setChanges("stringSet", () => PRIMITIVES.string(random)),
      ...this.#setChanges("numberCollection", () => PRIMITIVES.int32(random)),
      "viewArray.push": () => this.state.viewArray.push(this.#unit()),
      "viewArray.splice": () => this.state.viewArray.splice(random(this.state.viewArray.length || 1), 1),
      ...(IS_0_18 && {
        "unitStream.add": () => this.state.unitStream.add(this.#unit()),
        "unitStream.remove": () =>
          this.#withOne(this.state.unitStream.toArray(), (unit) => this.state.unitStream.remove(unit)),
      }),
    };
    for (const kind of IS_0_18 ? [] : MISENCODED_BEFORE_0_18) delete this.changes[kind];
  }

  /** @returns {Instance[]} What a view may be given. */
  viewable() {
    const { players, viewMap, viewArray, unitStream } = this.state;
    return [...players.values(), ...viewMap.values(), ...viewArray, ...(unitStream?.toArray() ?? [])];
  }

  #point() {
    return Object.assign(new Point(), { x: PRIMITIVES.int16(this.#random), y: PRIMITIVES.float64(this.#random) });
  }

  #unit() {
    const Kind = pick(this.#random, [Unit, Archer, Sniper]);
    const fields = {
      id: ++this.#lastId,
      hp: 100,
      at: this.#point(),
      tags: new ArraySchema("new"),
      bag: new MapSchema(),
    };
    return Object.assign(new Kind(), fields, Kind !== Unit && { arrows: 3 }, Kind === Sniper && { scope: "x4" });
  }

  /** @type {(items: Iterable<any>, change: (item: any) => unknown) => unknown} */
  #withOne = (items, change) => {
    const item = pick(this.#random, items);
    return item === undefined || change(item);
  };

  #fieldChanges() {
    const random = this.#random;
    const makers = Object.entries(PRIMITIVES);
    for (const [name, { min, max }] of Object.entries(IS_0_18 ? QUANTIZED : {})) {
      makers.push([name, () => min + ((max - min) * random(1001)) / 1000]);
    }
    return {
      ...Object.fromEntries(makers.map(([name, make]) => [name, () => (this.state.primitives[name] = make(random))])),
      "field.unset": () => (this.state.primitives[pick(random, Object.keys(PRIMITIVES))] = undefined),
      "players.secret": () =>
        this.#withOne(this.state.players.values(), (player) => (player.secret = `s${random(99)}`)),
    };
  }

  #unitChanges() {
    const { state } = this;
    const random = this.#random;
    const shown = () => [...state.unitMap.values(), ...state.unitArray, ...state.unitSet.values()];
    /** @type {(change: (unit: Instance) => unknown) => () => unknown} */
    const ofAUnit = (change) => () =>
      this.#withOne([...shown(), ...state.viewMap.values(), ...state.viewArray], change);
    return {
      "unit.hp": ofAUnit((unit) => (unit.hp = PRIMITIVES.number(random))),
      "unit.at.x": ofAUnit((unit) => (unit.at.x = PRIMITIVES.int16(random))),
      "unit.at": ofAUnit((unit) => (unit.at = this.#point())),
      "unit.tags.push": ofAUnit((unit) => unit.tags.push(`t${random(1e6)}`)),
      "unit.bag.set": ofAUnit((unit) => unit.bag.set(`k${random(3)}`, this.#point())),
      "unit.bag.delete": ofAUnit((unit) => this.#withOne(unit.bag.keys(), (key) => unit.bag.delete(key))),
      "leader.new": () => (state.leader = this.#unit()),
      "leader.unset": () => (state.leader = undefined),
      "leader.share": () => this.#withOne(shown(), (unit) => (state.leader = unit)),
      "unitMap.share": () => this.#withOne(state.unitArray, (unit) => state.unitMap.set(`shared${unit.id}`, unit)),
      "unitMap.moveToSet": () =>
        this.#withOne(state.unitMap.entries(), ([key, unit]) => {
          state.unitSet.add(unit);
          state.unitMap.delete(key);
        }),
    };
  }

  /** @type {(name: string, make: () => unknown) => Record<string, () => unknown>} */
  #mapChanges = (name, make) => ({
    [`${name}.add`]: () => this.state[name].set(`k${++this.#lastId}`, make()),
    [`${name}.set`]: () => this.state[name].set(pick(this.#random, ["a", "b", "7", "é"]), make()),
    [`${name}.delete`]: () => this.#withOne(this.state[name].keys(), (key) => this.state[name].delete(key)),
    [`${name}.clear`]: () => this.state[name].clear(),
    [`${name}.replace`]: () => (this.state[name] = new MapSchema({ first: make() })),
  });

  /** @type {(name: string, make: () => unknown) => Record<string, () => unknown>} */
  #setChanges = (name, make) => ({
    [`${name}.add`]: () => this.state[name].add(make()),
    [`${name}.delete`]: () => this.#withOne(this.state[name].values(), (item) => this.state[name].delete(item)),
    [`${name}.clear`]: () => this.state[name].clear(),
  });

  /** @type {(name: string, make: () => unknown) => Record<string, () => unknown>} */
  #arrayChanges = (name, make) => {
    const array = () => this.state[name];
    /** @type {(change: (at: number) => unknown) => () => unknown} */
    const somewhere = (change) => () => array().length === 0 || change(this.#random(array().length));
    /** @type {(item: any) => number | string} */
    const rank = (item) => item.at?.x ?? item;
    return {
      [`${name}.push`]: () => array().push(make(), make()),
      [`${name}.pop`]: () => array().pop(),
      [`${name}.shift`]: () => array().shift(),
      [`${name}.unshift`]: () => array().unshift(make()),
      [`${name}.set`]: somewhere((at) => (array()[at] = make())),
      [`${name}.spliceOut`]: somewhere((at) => array().splice(at, 1 + this.#random(2))),
      [`${name}.spliceIn`]: somewhere((at) => array().splice(at, 1, make())),
      [`${name}.reverse`]: () => array().reverse(),
      [`${name}.sort`]: () =>
        array().sort((/** @type {any} */ a, /** @type {any} */ b) => (rank(a) < rank(b) ? -1 : 1)),
      [`${name}.move`]: somewhere((at) =>
        array().move((/** @type {unknown[]} */ items) => ([items[0], items[at]] = [items[at], items[0]])),
      ),
      [`${name}.clear`]: () => array().clear(),
      [`${name}.replace`]: () => (this.state[name] = new ArraySchema(make(), make())),
    };
  };
}
