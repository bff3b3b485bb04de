// The machine in its own shape: channels by their load, nodes with their keys, and messages.
import { Geometry, distanceToSegment, pointAlong } from "./geometry.js";
import { describeKeys, drawNodeKeys } from "./keys.js";
import { stepsUnderWay } from "./run.js";
import { snapshotAt, transfersInto } from "./stages.js";
import { Surface, byId, clamp, colour, loadColour } from "./surface.js";
import { describeStuck, shareOfRun, showCount, showSize } from "./words.js";

const MOST_SIZES_SHOWN = 12;

export class MachineView {
  /**
   * @param {import("./surface.js").Host} host
   * @param {import("./player.js").Player} player
   * @param {import("./run.js").Machine} machine
   */
  constructor(host, player, machine) {
    const run = (this.run = player.run);
    this.machine = machine;
    this.player = player;
    this.geometry = new Geometry(machine, 100, 100, 1);
    /** The channels, which do not change as it plays. */
    this.backdrop = document.createElement("canvas");
    this.surface = new Surface(host, "machine", () => this.#layOut());
    this.surface.onHover((point) => this.#describeNode(point) ?? this.#describeChannel(point));
    byId(host.root, "most-load", HTMLElement).textContent = shareOfRun(
      run,
      machine.channels[0]?.[2] ?? 0,
    );
  }

  #layOut() {
    const { run, surface, machine } = this;
    const largest = surface.em * (run.stages.length > 0 ? 6 : 2.6);
    const geometry = (this.geometry = new Geometry(
      machine,
      surface.width,
      surface.height,
      largest,
      run.keys !== null,
    ));
    const thickest =
      clamp(geometry.side * 0.09, 0.7, 4) * clamp(600 / machine.channels.length, 0.2, 1);
    surface.clear();
    for (const [a, b] of machine.links) {
      surface.line(geometry.path(a, b), colour("idle"), Math.min(0.7, thickest / 4));
      surface.line(geometry.path(b, a), colour("idle"), Math.min(0.7, thickest / 4));
    }
    for (const [from, to, busy] of machine.channels.toReversed()) {
      const load = busy / Math.max(machine.channels[0][2], 1);
      surface.line(geometry.path(from, to), loadColour(load), thickest * (0.45 + 0.55 * load));
    }
    this.backdrop.width = surface.canvas.width;
    this.backdrop.height = surface.canvas.height;
    this.backdrop.getContext("2d")?.drawImage(surface.canvas, 0, 0);
    this.paint();
  }

  /** @param {{ from: number, to: number }} transfer */
  #hops({ from, to }) {
    const route = [from, ...(this.machine.routes[`${from} ${to}`] ?? []), to];
    return route.slice(1).map((next, i) => this.geometry.path(route[i], next));
  }

  /**
   * @param {number} rank
   * @param {string | undefined} state the name of its colour
   */
  #drawNode(rank, state) {
    const { run, surface } = this;
    const { side, centres } = this.geometry;
    const { x, y } = centres[rank];
    const snapshot = snapshotAt(run, rank, this.player.moment);
    surface.pen.beginPath();
    surface.pen.roundRect(x - side / 2, y - side / 2, side, side, side * (snapshot ? 0.1 : 0.3));
    surface.pen.fillStyle = colour(state && !snapshot ? state : "panel");
    surface.pen.fill();
    surface.pen.strokeStyle = colour(state ?? "faint");
    surface.pen.lineWidth = clamp(side / 25, 0.4, 1.2) * (state ? 2.5 : 1);
    surface.pen.stroke();

    const hasTitle = side > surface.em * 2.6;
    if (snapshot) {
      const [inset, title] = [side * 0.08, hasTitle ? surface.em * 0.75 : 0];
      const [left, top, width] = [x - side / 2 + inset, y - side / 2 + inset, side - 2 * inset];
      drawNodeKeys(surface, run.keyRange, snapshot, {
        x: left,
        y: top + title,
        width,
        height: width - title,
      });
      if (hasTitle)
        surface.text(`${rank}`, left, top + title * 0.4, { size: title * 0.95, align: "left" });
    } else if (side >= 15) {
      const fill = colour(state ? "panel" : "ink");
      surface.text(`${rank}`, x, y + 0.5, { size: side * 0.5, fill, room: side, bold: true });
    }
  }

  /**
   * @param {import("./run.js").Step} transfer
   * @param {boolean} showsSize
   */
  #drawPacket(transfer, showsSize) {
    const { surface } = this;
    const progress = (this.player.moment.time - transfer.start) / (transfer.end - transfer.start);
    const { x, y } = pointAlong(this.#hops(transfer).flat(), progress);
    const radius = clamp(this.geometry.side * 0.2, 1.5, surface.em * 0.5);
    surface.pen.beginPath();
    surface.pen.arc(x, y, radius, 0, 2 * Math.PI);
    surface.pen.fillStyle = colour(transfer.isCritical ? "critical" : "send");
    surface.pen.fill();
    surface.pen.strokeStyle = colour("panel");
    surface.pen.lineWidth = radius / 4;
    surface.pen.stroke();
    if (showsSize) surface.label(showSize(transfer.bytes), x, y - radius - surface.em * 0.6);
  }

  paint() {
    const { run, surface, geometry } = this;
    const { time, stage } = this.player.moment;
    if (surface.width === 0 || this.backdrop.width !== surface.canvas.width) return;
    const underWay = stage ? [] : stepsUnderWay(run, time);
    const moving = underWay.filter((step) => step.kind === "transfer");
    const shown = stage ? transfersInto(run, stage) : moving;
    const stuck = run.stuck.filter((operation) => operation.since <= time);
    const width = clamp(geometry.side * (shown.length > 32 ? 0.035 : 0.08), 0.6, 3.5);

    surface.clear();
    surface.pen.globalAlpha = shown.length + stuck.length > 0 ? 0.4 : 1;
    surface.pen.drawImage(this.backdrop, 0, 0, surface.width, surface.height);
    surface.pen.globalAlpha = 1;
    for (const transfer of shown) {
      const stroke = colour(transfer.isCritical && !stage ? "critical" : "send");
      for (const hop of this.#hops(transfer)) surface.arrow(hop, stroke, width);
    }
    surface.pen.setLineDash([2 * width, 1.5 * width]);
    for (const { rank, peer } of stuck)
      if (peer >= 0 && peer !== rank)
        surface.arrow(geometry.path(rank, peer), colour("critical"), width);
    surface.pen.setLineDash([]);

    /** @type {Map<number, string>} */
    const states = new Map();
    for (const { to } of moving) states.set(to, "receive");
    for (const { from } of moving) states.set(from, "send");
    for (const { from, kind } of underWay) if (kind !== "transfer") states.set(from, kind);
    for (const { rank } of stuck) states.set(rank, "critical");
    for (let rank = 0; rank < run.ranks; rank++) this.#drawNode(rank, states.get(rank));
    for (const transfer of moving) this.#drawPacket(transfer, moving.length <= MOST_SIZES_SHOWN);
  }

  /** @param {import("./surface.js").Point} point */
  #describeNode({ x, y }) {
    const reach = this.geometry.side / 2 + 1;
    const rank = this.geometry.centres.findIndex(
      (centre) => Math.abs(centre.x - x) < reach && Math.abs(centre.y - y) < reach,
    );
    if (rank < 0) return undefined;
    const [node, , , ...busy] = this.machine.nodes[rank];
    const [computing, sending, receiving] = busy.map((time) => shareOfRun(this.run, time));
    return [
      `rank ${rank}, on node ${node}`,
      `computes ${computing}, sends ${sending}, receives ${receiving} of the run`,
      ...describeKeys(snapshotAt(this.run, rank, this.player.moment)),
      ...describeStuck(this.run, rank),
    ];
  }

  /** @param {import("./surface.js").Point} point */
  #describeChannel(point) {
    let nearest = { distance: 5, lines: /** @type {string[]} */ ([]) };
    for (const [from, to, busy, bytes, count] of this.machine.channels) {
      const path = this.geometry.path(from, to);
      const distance = Math.min(
        ...path.slice(1).map((b, i) => distanceToSegment(point, path[i], b)),
      );
      if (distance >= nearest.distance) continue;
      const lines = [
        `channel from rank ${from} to rank ${to}`,
        `${showSize(bytes)} in ${showCount(count, "transfer")}`,
        `busy for ${shareOfRun(this.run, busy)} of the run`,
      ];
      nearest = { distance, lines };
    }
    return nearest.lines;
  }
}
