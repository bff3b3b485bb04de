// The traffic matrix: the bytes from each rank, or band of ranks, to each other.
import { Surface, binaryGap, colour, loadColour } from "./surface.js";
import { bandName, showCount, showSize } from "./words.js";

export class TrafficMatrix {
  /**
   * @param {import("./surface.js").Host} host
   * @param {import("./run.js").Run} run
   */
  constructor(host, run) {
    this.run = run;
    this.surface = new Surface(host, "traffic", () => this.#draw());
    host.tooltip.watch(this.surface.canvas, (point) => this.#describe(point));
  }

  get #grid() {
    const { width, height, em } = this.surface;
    const [margin, top, scale] = [em * 4, em * 2.5, em * 6];
    const side = Math.max(
      1,
      Math.min(width - margin - scale, height - top, this.run.traffic.length * em * 4),
    );
    return {
      left: margin + (width - margin - scale - side) / 2,
      top,
      side,
      cell: side / this.run.traffic.length,
    };
  }

  /** @param {number} most */
  #drawScale(most) {
    const { surface } = this;
    const { left, top, side } = this.#grid;
    const x = left + side + surface.em;
    for (let y = 0; y < side; y++)
      surface.box(loadColour(1 - y / side), x, top + y, surface.em * 0.7, 1.5);
    surface.text(showSize(most), x + surface.em, top + surface.em / 2, { align: "left" });
    surface.text(showSize(0), x + surface.em, top + side - surface.em / 2, { align: "left" });
  }

  #draw() {
    const { run, surface } = this;
    const { left, top, side, cell } = this.#grid;
    const most = Math.max(...run.traffic.flat().map(([, bytes]) => bytes));
    const inner = cell > 6 ? cell - 1 : cell;
    surface.clear();
    run.traffic.forEach((row, from) =>
      row.forEach(([messages, bytes], to) => {
        const fill = messages > 0 ? loadColour(bytes / Math.max(most, 1)) : colour("stripe");
        surface.box(fill, left + to * cell, top + from * cell, inner, inner);
      }),
    );
    const labelWidth = surface.em * (0.6 + 0.5 * String(run.ranks - 1).length);
    for (let band = 0; band < run.traffic.length; band += binaryGap(labelWidth / cell)) {
      const [name, middle] = [`${band * run.bandSize}`, (band + 0.5) * cell];
      surface.text(name, left + middle, top - surface.em * 0.6);
      surface.text(name, left - 5, top + middle, { align: "right" });
    }
    surface.text("to rank", left + side / 2, surface.em * 0.6);
    surface.text("from", left - labelWidth - 5, top + side / 2, { align: "right" });
    this.#drawScale(most);
  }

  /** @param {import("./surface.js").Point} point */
  #describe({ x, y }) {
    const { left, top, cell } = this.#grid;
    const [from, to] = [Math.floor((y - top) / cell), Math.floor((x - left) / cell)];
    const traffic = this.run.traffic[from]?.[to];
    if (!traffic) return [];
    const [messages, bytes] = traffic;
    return [
      `${bandName(this.run, from)} to ${bandName(this.run, to)}`,
      `${showSize(bytes)} in ${showCount(messages, "message")}`,
    ];
  }
}
