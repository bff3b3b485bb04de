// Mice and fingers on a canvas: asking for details, dragging and pinching.

/** @typedef {import("./surface.js").Point} Point */

/** @typedef {(point: Point) => unknown[]} Describer the lines to show for a place; may be none */

const DRAG_PIXELS = 6;

/**
 * @param {Element} element
 * @param {MouseEvent} event
 */
export function pointOn(element, event) {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** The details of what the mouse is over, or of what was tapped last. */
export class Tooltip {
  /** @type {{ describe: Describer, point: Point, at: Point } | undefined} */
  #subject;

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} signal
   */
  constructor(element, signal) {
    this.element = element;
    addEventListener("scroll", () => this.#hide(), { signal });
    // The controls leave it, so that a node can be watched while time moves.
    /** @param {Event} event */
    const isOnControls = ({ target }) => target instanceof Element && target.closest(".controls");
    addEventListener("pointerdown", (event) => isOnControls(event) || this.#hide(), { signal });
  }

  #hide() {
    this.#subject = undefined;
    this.refresh();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Describer} describe
   */
  watch(canvas, describe) {
    /** @param {MouseEvent} event */
    const ask = (event) => {
      const at = { x: event.clientX, y: event.clientY };
      this.#subject = { describe, point: pointOn(canvas, event), at };
      this.refresh();
    };
    canvas.addEventListener("click", ask);
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && event.buttons === 0) ask(event);
    });
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#hide();
    });
  }

  /** For when the picture has changed under the pointer. */
  refresh() {
    const { element } = this;
    const lines = this.#subject?.describe(this.#subject.point) ?? [];
    element.textContent = lines.join("\n");
    element.hidden = lines.length === 0;
    if (!this.#subject || element.hidden) return;
    /**
     * @param {number} at
     * @param {number} size
     * @param {number} room
     */
    const beside = (at, size, room) =>
      Math.max(0, at + size + 30 < room ? at + 18 : at - size - 18);
    element.style.left = "0";
    element.style.top = `${beside(this.#subject.at.y, element.offsetHeight, innerHeight)}px`;
    element.style.left = `${beside(this.#subject.at.x, element.offsetWidth, innerWidth)}px`;
  }
}

/**
 * @typedef {object} Gestures
 * @property {(from: Point, to: Point, factor: number) => void} move what was at `from` is now at
 *   `to`, and has grown by the factor
 * @property {(point: Point) => void} [tap]
 */

/**
 * The middle of the fingers, and how far apart they are; 1 for a single one.
 * @param {Map<number, Point>} fingers
 */
function gripOf(fingers) {
  const [a, b = a] = fingers.values();
  const spread = Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} gestures
 */
export function watchGestures(canvas, { move, tap }) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let hasMoved = false;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOn(canvas, event));
    hasMoved = fingers.size > 1;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const [before, point] = [gripOf(fingers), pointOn(canvas, event)];
    hasMoved ||= Math.hypot(point.x - before.x, point.y - before.y) > DRAG_PIXELS;
    if (!hasMoved) return;
    const after = gripOf(fingers.set(event.pointerId, point));
    move(before, after, after.spread / before.spread);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && !hasMoved) tap?.(pointOn(canvas, event));
  });
  canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  // Two fingers are for the picture, even if they move the way that one would scroll the page.
  canvas.addEventListener(
    "touchmove",
    (event) => fingers.size > 1 && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );
}

/**
 * By how much a turn of the wheel zooms.
 * @param {WheelEvent} event
 */
export function wheelFactor(event) {
  const pixels = (event.deltaY || event.deltaX) * (event.deltaMode === 0 ? 1 : 30);
  return 2 ** (-pixels / 200);
}
