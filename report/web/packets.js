// Messages on the drawing of the machine, and labels that say what they carry.
import { pointAlong } from "./geometry.js";
import { clamp, colour } from "./surface.js";
import { showSize } from "./words.js";

/** @typedef {import("./cells.js").Area} Area */
/** @typedef {import("./surface.js").Point} Point */

/**
 * @typedef {object} Packet
 * @property {import("./run.js").Step} transfer
 * @property {Point[][]} hops
 * @property {number} progress along them, from 0 to 1
 * @property {boolean} isCritical
 */

const MOST_LABELS = 16;

/** @param {Packet} packet */
export function packetPlace({ hops, progress }) {
  return pointAlong(hops.flat(), progress);
}

/**
 * @param {Area} a
 * @param {Area} b
 */
function overlaps(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * The nearest room for a label that covers nothing else, if there is any.
 * @param {import("./surface.js").Surface} surface
 * @param {Point} near
 * @param {{ width: number, height: number }} size
 * @param {Area[]} taken
 */
function findRoom(surface, near, { width, height }, taken) {
  const directions = 16;
  for (let distance = 0; distance < surface.em * 4; distance += surface.em / 2) {
    for (let i = 0; i < directions; i++) {
      const angle = (2 * Math.PI * i) / directions;
      const x = near.x + Math.sin(angle) * (distance + width / 2) - width / 2;
      const y = near.y - Math.cos(angle) * (distance + height / 2) - height / 2;
      const room = { x, y, width, height };
      const isInside = x > 0 && y > 0 && x + width < surface.width && y + height < surface.height;
      if (isInside && !taken.some((other) => overlaps(room, other))) return room;
    }
  }
  return undefined;
}

/**
 * @param {import("./surface.js").Surface} surface
 * @param {Packet} packet
 * @param {Area[]} taken gets the label's room
 * @param {Area[][]} spared what it also stays clear of, if it can: the first list is tried first
 */
function drawLabel(surface, packet, taken, spared) {
  const { cargo, bytes } = packet.transfer;
  const isNarrow = surface.width < 30 * surface.em;
  const lines = (cargo || showSize(bytes)).split(isNarrow ? /: | (?==)/ : ": ");
  const style = { size: surface.em * (isNarrow ? 0.8 : 0.95), fill: colour("ink") };
  const leading = style.size * 1.2;
  const width = Math.max(...lines.map((line) => surface.measure(line, style))) + 8;
  const size = { width, height: lines.length * leading + 4 };
  const place = packetPlace(packet);
  const room = spared.reduce(
    (found, areas) => found ?? findRoom(surface, place, size, [...taken, ...areas]),
    /** @type {Area | undefined} */ (undefined),
  );
  if (!room) return;
  taken.push({ x: room.x - 2, y: room.y - 2, width: width + 4, height: room.height + 4 });
  const edge = {
    x: clamp(place.x, room.x, room.x + width),
    y: clamp(place.y, room.y, room.y + room.height),
  };
  surface.line([place, edge], colour("faint"), 1);
  surface.frame(room, 4, colour("panel"), colour("faint"), 1);
  lines.forEach((line, i) =>
    surface.text(line, room.x + width / 2, room.y + 2.5 + (i + 0.5) * leading, style),
  );
}

/**
 * @param {import("./surface.js").Surface} surface
 * @param {import("./geometry.js").Geometry} geometry
 * @param {Packet[]} packets
 * @param {(rank: number) => boolean} holdsData then no label may cover its node
 */
export function drawPackets(surface, geometry, packets, holdsData) {
  const radius = clamp(geometry.side * 0.09, 1.5, surface.em * 0.45);
  const dots = packets.map((packet) => {
    const { x, y } = packetPlace(packet);
    return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  });
  if (packets.length > 0 && packets.length <= MOST_LABELS) {
    const nodes = Array.from({ length: geometry.ranks }, (_, rank) => geometry.box(rank));
    const taken = [...nodes.filter((_, rank) => holdsData(rank)), ...dots];
    const arrows = packets.flatMap(({ hops }) =>
      Array.from({ length: 21 }, (_, i) => {
        const { x, y } = pointAlong(hops.flat(), i / 20);
        return { x: x - 3, y: y - 3, width: 6, height: 6 };
      }),
    );
    for (const packet of packets)
      drawLabel(surface, packet, taken, [[...nodes, ...arrows], nodes, arrows]);
  }
  packets.forEach(({ isCritical }, i) => {
    const fill = colour(isCritical ? "critical" : "send");
    surface.frame(dots[i], radius, fill, colour("panel"), radius / 4);
  });
}
