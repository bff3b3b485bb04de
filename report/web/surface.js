// What the pictures share: a sharp canvas in the page's colours, and a few shapes.

/** @typedef {{ x: number, y: number }} Point */

/** @typedef {{ size?: number, fill?: string, align?: CanvasTextAlign, room?: number, bold?: boolean }} TextStyle */

/**
 * Where a run is shown. The signal ends all that listens outside the root.
 * @typedef {{ root: Element, tooltip: import("./pointer.js").Tooltip, signal: AbortSignal }} Host
 */

/** Smaller ones come in thousands, and their corners are slow to draw and cannot be seen. */
const SMALLEST_ROUND_BOX = 6;

/**
 * @template {HTMLElement} T
 * @param {ParentNode} root
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(root, id, type) {
  const element = root.querySelector(`#${id}`);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function fromTemplate(id) {
  return document.importNode(byId(document, id, HTMLTemplateElement).content, true);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** @type {Map<string, string>} */
const colourCache = new Map();
addEventListener("themechange", () => colourCache.clear());

/**
 * One of the colours of page.css.
 * @param {string} name
 */
export function colour(name) {
  if (!colourCache.has(name))
    colourCache.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
  return colourCache.get(name) ?? "";
}

/**
 * @param {string[]} stops as #rrggbb
 * @param {number} share from 0 to 1
 */
export function ramp(stops, share) {
  const place = clamp(share, 0, 1) * (stops.length - 1);
  const below = Math.min(Math.floor(place), stops.length - 2);
  const parts = [1, 3, 5].map((at) => {
    const [low, high] = [below, below + 1].map((i) => parseInt(stops[i].slice(at, at + 2), 16));
    return Math.round(low + (high - low) * (place - below));
  });
  return `rgb(${parts.join(" ")})`;
}

/** @param {number} share */
export function loadColour(share) {
  const name = `load ${Math.round(share * 255)}`;
  if (!colourCache.has(name))
    colourCache.set(name, ramp([colour("load-low"), colour("load-high")], share));
  return colour(name);
}

export class Surface {
  width = 0;
  height = 0;
  /** The height of the page's text. */
  em = 16;

  /**
   * @param {Host} host
   * @param {string} id
   * @param {() => void} draw for when its size or the theme changes
   */
  constructor(host, id, draw) {
    this.repaint = () => {
      if (this.width === 0 || this.height === 0) return;
      draw();
      host.tooltip.refresh();
    };
    this.canvas = byId(host.root, id, HTMLCanvasElement);
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const reset = () => {
      this.width = this.canvas.clientWidth;
      this.height = this.canvas.clientHeight;
      this.em = parseFloat(getComputedStyle(document.body).fontSize);
      this.canvas.width = Math.round(this.width * devicePixelRatio);
      this.canvas.height = Math.round(this.height * devicePixelRatio);
      this.pen.scale(devicePixelRatio, devicePixelRatio);
      this.repaint();
    };
    const observer = new ResizeObserver(reset);
    observer.observe(this.canvas);
    host.signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("themechange", reset, { signal: host.signal });
  }

  clear() {
    this.pen.clearRect(0, 0, this.width, this.height);
  }

  /**
   * @param {string} fill
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  box(fill, x, y, width, height) {
    this.pen.fillStyle = fill;
    this.pen.fillRect(x, y, width, height);
  }

  /**
   * @param {Point[]} points
   * @param {string} stroke
   * @param {number} width
   */
  line(points, stroke, width) {
    this.pen.beginPath();
    for (const { x, y } of points) this.pen.lineTo(x, y);
    this.pen.strokeStyle = stroke;
    this.pen.lineWidth = width;
    this.pen.lineJoin = "round";
    this.pen.stroke();
  }

  /**
   * @param {Point[]} points
   * @param {string} stroke
   * @param {number} width
   */
  arrow(points, stroke, width) {
    const [before, tip] = points.slice(-2);
    const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
    const size = 3.5 + 2.2 * width;
    /**
     * @param {number} turn
     * @param {number} length
     */
    const behind = (turn, length) => ({
      x: tip.x - length * Math.cos(angle + turn),
      y: tip.y - length * Math.sin(angle + turn),
    });
    const shaft = points.filter(({ x, y }) => Math.hypot(tip.x - x, tip.y - y) > size * 0.8);
    this.line([...shaft, behind(0, size * 0.8)], stroke, width);
    this.pen.beginPath();
    for (const { x, y } of [tip, behind(0.45, size), behind(-0.45, size)]) this.pen.lineTo(x, y);
    this.pen.fillStyle = stroke;
    this.pen.fill();
  }

  /**
   * A box with round corners and a border.
   * @param {import("./cells.js").Area} area
   * @param {number} radius
   * @param {string} fill
   * @param {string} stroke
   * @param {number} thickness
   */
  frame({ x, y, width, height }, radius, fill, stroke, thickness) {
    if (height < SMALLEST_ROUND_BOX) {
      const edge = thickness / 2;
      this.box(stroke, x - edge, y - edge, width + thickness, height + thickness);
      this.box(fill, x + edge, y + edge, width - thickness, height - thickness);
      return;
    }
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, radius);
    this.pen.fillStyle = fill;
    this.pen.fill();
    this.pen.strokeStyle = stroke;
    this.pen.lineWidth = thickness;
    this.pen.stroke();
  }

  /**
   * The width of text; the pen is left ready to write it.
   * @param {string} text
   * @param {TextStyle} style
   */
  measure(text, { size = this.em * 0.8, bold }) {
    this.pen.font = `${bold ? 600 : 400} ${size}px system-ui, sans-serif`;
    return this.pen.measureText(text).width;
  }

  /**
   * Says whether it drew the text, which it does not if that is wider than `room`.
   * @param {string} text
   * @param {number} x
   * @param {number} y of its middle
   * @param {TextStyle} [style]
   */
  text(text, x, y, style = {}) {
    const { fill = colour("faint"), align = "center" } = style;
    if (this.measure(text, style) > (style.room ?? Infinity)) return false;
    this.pen.fillStyle = fill;
    this.pen.textAlign = align;
    this.pen.textBaseline = "middle";
    this.pen.fillText(text, x, y);
    return true;
  }
}

/**
 * The least of 1, 2 or 5 times a power of ten that is at least `gap`.
 * @param {number} gap
 */
export function roundGap(gap) {
  const power = 10 ** Math.floor(Math.log10(Math.max(gap, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= gap) ?? 10);
}

/**
 * For labelling ranks, which come in powers of two.
 * @param {number} gap
 */
export function binaryGap(gap) {
  return 2 ** Math.max(0, Math.ceil(Math.log2(gap)));
}
