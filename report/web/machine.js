// The machine in its own shape: channels by their load, nodes with their data, and messages.
import { Geometry, distanceToSegment } from "./geometry.js";
import { Nodes } from "./nodes.js";
import { drawPackets, packetPlace } from "./packets.js";
import { pointOn, watchGestures, wheelFactor } from "./pointer.js";
import { stepsUnderWay } from "./run.js";
import { Surface, byId, clamp, colour, loadColour } from "./surface.js";
import {
  describeStep,
  describeStuck,
  placeName,
  shareOfRun,
  showCount,
  showSize,
} from "./words.js";

/** @typedef {import("./surface.js").Point} Point */

/** Past the middle, where the two messages of an exchange would meet. */
const RESTING_PROGRESS = 0.68;
const MOST_ZOOM = 16;

export class MachineView {
  /** How much larger than its canvas it is drawn, and where its corner then lies. */
  #view = { zoom: 1, x: 0, y: 0 };
  #frame = 0;
  /** @type {import("./packets.js").Packet[]} */
  #packets = [];
  /** @type {Geometry | undefined} */
  #geometry;

  /**
   * @param {import("./surface.js").Host} host
   * @param {import("./player.js").Player} player
   * @param {import("./run.js").Machine} machine
   */
  constructor(host, player, machine) {
    this.run = player.run;
    this.machine = machine;
    this.player = player;
    /** The channels, which do not change as it plays. */
    this.backdrop = document.createElement("canvas");
    this.surface = new Surface(host, "machine", () => this.#layOut());
    this.nodes = new Nodes(this.surface, player);
    const { canvas } = this.surface;
    host.tooltip.watch(canvas, (point) => this.#describe(point));
    watchGestures(canvas, { move: (from, to, factor) => this.#move(from, to, factor) });
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    canvas.addEventListener("dblclick", () => this.showAll());
    const mostLoad = shareOfRun(this.run, machine.channels[0]?.[2] ?? 0);
    byId(host.root, "most-load", HTMLElement).textContent = mostLoad;
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  #move(from, to, factor) {
    const { width, height, canvas } = this.surface;
    const zoom = clamp(this.#view.zoom * factor, 1, MOST_ZOOM);
    const growth = zoom / this.#view.zoom;
    this.#view = {
      zoom,
      x: clamp(to.x - (from.x - this.#view.x) * growth, width * (1 - zoom), 0),
      y: clamp(to.y - (from.y - this.#view.y) * growth, height * (1 - zoom), 0),
    };
    canvas.classList.toggle("zoomed", zoom > 1);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.surface.repaint());
  }

  showAll() {
    this.#move({ x: 0, y: 0 }, { x: 0, y: 0 }, 0);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    const [point, factor] = [pointOn(this.surface.canvas, event), wheelFactor(event)];
    if (factor <= 1 && this.#view.zoom === 1) return; // There is nothing further out, so the page scrolls.
    event.preventDefault();
    this.#move(point, point, factor);
  }

  #layOut() {
    const { surface, machine } = this;
    const { zoom, x, y } = this.#view;
    const area = { x, y, width: surface.width * zoom, height: surface.height * zoom };
    const largest = surface.em * zoom * (this.nodes.haveData ? 11 : 4.5);
    const geometry = (this.#geometry = new Geometry(machine, area, largest, this.nodes.haveData));
    const thickest =
      clamp(geometry.side * 0.09, 0.7, 4) * clamp(600 / machine.channels.length, 0.2, 1);
    surface.clear();
    for (const [from, to] of machine.links)
      surface.line(geometry.path(from, to), colour("idle"), Math.min(0.7, thickest / 4));
    for (const [from, to, busy] of machine.channels.toReversed()) {
      const load = busy / Math.max(machine.channels[0][2], 1);
      surface.line(geometry.path(from, to), loadColour(load), thickest * (0.45 + 0.55 * load));
    }
    this.backdrop.width = surface.canvas.width;
    this.backdrop.height = surface.canvas.height;
    this.backdrop.getContext("2d")?.drawImage(surface.canvas, 0, 0);
    this.paint();
  }

  /**
   * The messages that led to the stop that the player is on, or else the transfers under way.
   * @param {Geometry} geometry
   * @param {import("./run.js").Step[]} underWay
   * @returns {import("./packets.js").Packet[]}
   */
  #findPackets(geometry, underWay) {
    /** @param {import("./run.js").Step} transfer */
    const hopsOf = ({ from, to }) => {
      const route = [from, ...(this.machine.routes[`${from} ${to}`] ?? [to])];
      return route.slice(1).map((next, i) => geometry.path(route[i], next));
    };
    const { time, stop, progress = RESTING_PROGRESS } = this.player.moment;
    if (stop)
      return stop.messages().map(({ hops }) => ({
        transfer: hops[0],
        hops: hops.flatMap(hopsOf),
        progress,
        isCritical: false,
      }));
    return underWay
      .filter((step) => step.kind === "transfer")
      .map((transfer) => ({
        transfer,
        hops: hopsOf(transfer),
        progress: (time - transfer.start) / (transfer.end - transfer.start),
        isCritical: transfer.isCritical,
      }));
  }

  /**
   * Switches, and the frames of nodes that are more than one rank.
   * @param {Geometry} geometry
   */
  #drawVertices(geometry) {
    this.machine.vertices.forEach(([, , , name], i) => {
      const box = geometry.box(this.run.ranks + i);
      const isSwitch = name.startsWith("switch");
      const side = Math.min(box.width, box.height);
      const fill = colour(isSwitch ? "line" : "stripe");
      this.surface.frame(
        box,
        Math.min(side / 6, 6),
        fill,
        colour("faint"),
        clamp(side / 25, 0.4, 1),
      );
      if (isSwitch || geometry.isFrame(this.run.ranks + i)) return;
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (side >= 12)
        this.surface.text(name.slice("node ".length), x, y, { size: side * 0.6, room: box.width });
    });
  }

  paint() {
    const { run, surface } = this;
    const geometry = this.#geometry;
    const { time, stop } = this.player.moment;
    if (!geometry || surface.width === 0 || this.backdrop.width !== surface.canvas.width) return;
    const underWay = stop ? [] : stepsUnderWay(run, time);
    const packets = this.#findPackets(geometry, underWay);
    const stuck = run.stuck.filter((operation) => operation.since <= time);
    const width = clamp(geometry.side * (packets.length > 32 ? 0.035 : 0.08), 0.6, 3.5);

    surface.clear();
    surface.pen.globalAlpha = packets.length + stuck.length > 0 ? 0.2 : 1;
    surface.pen.drawImage(this.backdrop, 0, 0, surface.width, surface.height);
    surface.pen.globalAlpha = 1;
    this.#drawVertices(geometry);
    for (const { hops, isCritical } of packets)
      for (const hop of hops) surface.arrow(hop, colour(isCritical ? "critical" : "send"), width);
    surface.pen.setLineDash([2 * width, 1.5 * width]);
    for (const { rank, peer } of stuck)
      if (peer >= 0 && peer !== rank)
        surface.arrow(geometry.path(rank, peer), colour("critical"), width);
    surface.pen.setLineDash([]);

    /** @type {Map<number, string>} */
    const states = new Map();
    for (const { to, kind } of underWay) if (kind === "transfer") states.set(to, "receive");
    for (const { from, kind } of underWay) if (kind === "transfer") states.set(from, "send");
    for (const { from, kind } of underWay)
      if (kind !== "transfer" && kind !== "booking") states.set(from, kind);
    for (const { rank } of stuck) states.set(rank, "critical");
    this.nodes.draw(geometry, states);

    // A stage may have taken many rounds, so its messages are only arrows.
    this.#packets = stop?.stage === undefined ? packets : [];
    drawPackets(surface, geometry, this.#packets, (rank) => this.nodes.holdsData(rank));
    const label = ["The machine and its messages", ...this.nodes.readOut()].join("; ");
    surface.canvas.setAttribute("aria-label", label);
  }

  /** @param {Point} point */
  #describe(point) {
    const geometry = this.#geometry;
    if (!geometry) return [];
    const place = geometry.placeAt(point);
    if (place >= 0 && place < this.run.ranks) return this.#describeRank(place);
    const packet = this.#packets.find((each) => {
      const { x, y } = packetPlace(each);
      return Math.hypot(x - point.x, y - point.y) < this.surface.em;
    });
    if (packet) return describeStep(this.run, packet.transfer);
    return place >= 0 ? [placeName(this.run, place)] : this.#describeChannel(geometry, point);
  }

  /** @param {number} rank */
  #describeRank(rank) {
    const [node, , , ...busy] = this.machine.ranks[rank];
    const [computing, sending, receiving] = busy.map((time) => shareOfRun(this.run, time));
    return [
      `rank ${rank}, on node ${node}`,
      `computes ${computing}, sends ${sending}, receives ${receiving} of the run`,
      ...this.nodes.describe(rank),
      ...describeStuck(this.run, rank),
    ];
  }

  /**
   * @param {Geometry} geometry
   * @param {Point} point
   */
  #describeChannel(geometry, point) {
    let nearest = { distance: 8, lines: /** @type {string[]} */ ([]) };
    for (const [from, to, busy, bytes, count] of this.machine.channels) {
      const path = geometry.path(from, to);
      const distance = Math.min(
        ...path.slice(1).map((b, i) => distanceToSegment(point, path[i], b)),
      );
      if (distance >= nearest.distance) continue;
      const lines = [
        `channel from ${placeName(this.run, from)} to ${placeName(this.run, to)}`,
        `${showSize(bytes)} in ${showCount(count, "transfer")}`,
        `busy for ${shareOfRun(this.run, busy)} of the run`,
      ];
      nearest = { distance, lines };
    }
    return nearest.lines;
  }
}
