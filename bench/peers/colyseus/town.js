// The geometry of plaza's `town`. Colyseus leaves interest to the application, so this has a grid with hysteresis.
export const ENTITIES = 20000;
export const TICK_MS = 50;
const ONE_WALKER_IN = 5;
const SIDE = 2048;
const LIMIT = SIDE - 1 / 16;
const STEP = (3 * TICK_MS) / 1000;
const ENTER = 192;
const LEAVE = 208;
const CELL = 32;
const CELLS = SIDE / CELL;

const column = (metres) => Math.max(0, Math.min(CELLS - 1, Math.floor(metres / CELL)));
const cellOf = (x, y) => column(y) * CELLS + column(x);

class Walker {
  x = Math.random() * LIMIT;
  y = Math.random() * LIMIT;

  constructor() {
    this.steer(Math.random() * 2 * Math.PI);
  }

  steer(heading) {
    this.dx = STEP * Math.cos(heading);
    this.dy = STEP * Math.sin(heading);
  }

  walk() {
    if (this.x + this.dx < 0 || this.x + this.dx > LIMIT) this.dx = -this.dx;
    if (this.y + this.dy < 0 || this.y + this.dy > LIMIT) this.dy = -this.dy;
    this.x += this.dx;
    this.y += this.dy;
  }
}

export class Viewpoint extends Walker {
  seen = [];
  holds = new Uint8Array(ENTITIES);
}

export class Town {
  xs = new Float32Array(ENTITIES);
  ys = new Float32Array(ENTITIES);
  grid = Array.from({ length: CELLS * CELLS }, () => []);
  walkers = [];

  constructor() {
    for (let id = 0; id < ENTITIES; id++) {
      const walker = new Walker();
      this.xs[id] = walker.x;
      this.ys[id] = walker.y;
      this.grid[cellOf(this.xs[id], this.ys[id])].push(id);
      if (id % ONE_WALKER_IN === 0) this.walkers.push(walker);
    }
  }

  advance(onMove) {
    const { xs, ys, grid } = this;
    this.walkers.forEach((walker, i) => {
      const id = i * ONE_WALKER_IN;
      const from = grid[cellOf(xs[id], ys[id])];
      walker.walk();
      xs[id] = walker.x;
      ys[id] = walker.y;
      const to = grid[cellOf(xs[id], ys[id])];
      if (from !== to) {
        from.splice(from.indexOf(id), 1);
        to.push(id);
      }
      onMove(id);
    });
  }

  refresh(eye, onEnter, onLeave) {
    const { xs, ys, grid } = this;
    const { x, y, seen, holds } = eye;
    const isWithin = (id, radius) => (xs[id] - x) * (xs[id] - x) + (ys[id] - y) * (ys[id] - y) <= radius * radius;
    let kept = 0;
    for (const id of seen) {
      if (isWithin(id, LEAVE)) {
        seen[kept++] = id;
      } else {
        holds[id] = 0;
        onLeave(id);
      }
    }
    seen.length = kept;
    for (let row = column(y - ENTER); row <= column(y + ENTER); row++) {
      for (let col = column(x - ENTER); col <= column(x + ENTER); col++) {
        for (const id of grid[row * CELLS + col]) {
          if (holds[id] || !isWithin(id, ENTER)) continue;
          holds[id] = 1;
          seen.push(id);
          onEnter(id);
        }
      }
    }
  }
}
