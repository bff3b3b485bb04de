// The controls. They show what psim has understood of a command, and turn each change into another.
import { Command } from "./command.js";
import { make, part } from "./elements.js";
import { SCALES, nearestNotch } from "./scales.js";
import { byId } from "./surface.js";

/** @typedef {import("./command.js").Controls} Controls */
/** @typedef {import("./command.js").Setting} Setting */

/**
 * @callback OnChange
 * @param {Command} command
 * @param {string} control the name of the one that was used
 * @param {boolean} [isPassing] a slider is still being dragged
 */

const DIALS = [
  { name: "alpha", symbol: "α", word: "latency", field: "alpha_ps" },
  { name: "beta", symbol: "β", word: "a byte", field: "beta_ps" },
  { name: "ranks", symbol: "p", word: "ranks", field: "ranks" },
  { name: "keys", symbol: "n", word: "keys", field: "keys" },
  { name: "bytes", symbol: "n", word: "bytes", field: "bytes" },
];

const WITH_OWN_CONTROL = [
  ...DIALS.map(({ name }) => name),
  "nodes",
  "topology",
  "values",
  "column",
];
const FIRST_GRAPH = { edges: "a-s, b-s, c-t, d-t, s-t 1GB/s", switches: "s, t" };
const USUAL_RACE = ["broadcast-binomial", "broadcast-chain"];

/** @param {string[]} names */
const optionsFor = (names) => names.map((name) => new Option(name));

/**
 * Leaves a field alone while someone is typing in it.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} text
 */
function fill(field, text) {
  if (!field.dataset.isEdited) field.value = text;
}

export class Panel {
  /** Those of the latest command that had no mistake. @type {Required<Controls>} */
  #valid;
  #onChange;
  /** @type {Map<string, import("./scales.js").Notch[]>} */
  #notches = new Map(Object.entries(SCALES));

  /**
   * @param {Required<Controls>} controls
   * @param {OnChange} onChange
   */
  constructor(controls, onChange) {
    this.#valid = controls;
    this.command = new Command(controls);
    /** @type {OnChange} */
    this.#onChange = (command, ...rest) => onChange((this.command = command), ...rest);
    this.#addPickers(controls);
    for (const dial of DIALS) this.#addDial(dial);
    this.#connect(byId(document, "own-values", HTMLInputElement), "values", (text) =>
      this.command.without("keys", "bytes").set("values", text),
    );
    for (const view of /** @type {const} */ (["run", "race", "threshold"]))
      part(`view-${view}`).addEventListener("click", () =>
        this.#onChange(this.#inView(view), "algo"),
      );
    this.show(controls);
  }

  /** What psim would say of the present command, as far as that is known. */
  get controls() {
    return { ...this.#valid, ...this.command };
  }

  get view() {
    const { command } = this.command;
    return command === "run" && this.#valid.chosen.length > 1 ? "race" : command;
  }

  /**
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {string} name
   * @param {(text: string) => Command} [change]
   */
  #connect(field, name, change = (text) => this.command.set(name, text)) {
    field.addEventListener("input", () => (field.dataset.isEdited = "yes"));
    field.addEventListener("blur", () => delete field.dataset.isEdited);
    field.addEventListener("change", () => {
      delete field.dataset.isEdited;
      const isSwitch = field instanceof HTMLInputElement && field.type === "checkbox";
      const text = isSwitch ? (field.checked ? "true" : "") : field.value.trim();
      this.#onChange(change(text), name);
    });
  }

  // ---- The machine and the algorithms ----

  /** @param {string} name */
  #familyOf(name) {
    const { algorithms } = this.#valid;
    const family = algorithms.find((each) => each.name === name)?.family;
    return algorithms.filter((each) => each.family === family);
  }

  /**
   * Another family has other settings, so those of the workload stay only within one.
   * @param {string[]} names
   */
  #choosing(names) {
    const isAkin = this.#familyOf(names[0]).some(({ name }) => name === this.#valid.chosen[0]);
    const kept = this.command.keeping(
      (setting) => isAkin || setting.isOfMachine || setting.name === "algo",
    );
    const command = kept.command === "sweep" && !isAkin ? "run" : kept.command;
    return kept.with({ command }).set("algo", names.join(","));
  }

  /** @param {string} name */
  #withRival(name) {
    const family = this.#familyOf(name).map((each) => each.name);
    const rival = family[(family.indexOf(name) + 1) % family.length];
    return rival === name ? USUAL_RACE : [name, rival];
  }

  /** @param {"run" | "race" | "threshold"} view */
  #inView(view) {
    const { chosen, values } = this.#valid;
    const names = {
      run: chosen.slice(0, 1),
      race: chosen.length > 1 ? chosen : this.#withRival(chosen[0]),
      threshold: values.bytes === null ? ["send"] : chosen, // n* is about bytes
    }[view];
    const isOfRun = (/** @type {Setting} */ { isOffered, meaning }) =>
      isOffered || ["algo", ...WITH_OWN_CONTROL].includes(meaning);
    const command = this.#choosing(names).keeping(isOfRun);
    return view === "threshold"
      ? command.without("bytes", "values").with({ command: view })
      : command.with({ command: "run" });
  }

  /**
   * The nodes then follow from the ranks.
   * @param {string} text
   */
  #withRanks(text) {
    return this.command.without("nodes").set("ranks", text);
  }

  /** @param {Required<Controls>} controls */
  #addPickers({ machines, algorithms }) {
    const [machine, topology, algorithm] = ["machine", "topology", "algo"].map((name) =>
      byId(document, `pick-${name}`, HTMLSelectElement),
    );
    machine.append(new Option("your own machine", ""), ...optionsFor(machines));
    machine.options[0].hidden = true;
    this.#connect(machine, "machine", (name) =>
      this.command.keeping((setting) => !setting.isOfMachine).with({ operands: [name] }),
    );

    topology.append(...optionsFor(this.command.setting("topology").choices));
    this.#connect(topology, "topology", (name) => {
      const isShaped = this.command.flags.some(
        ([flag]) => flag === "shape" || flag === "dimension",
      );
      const sized = isShaped ? this.#withRanks(`${this.#valid.values.ranks}`) : this.command;
      const chosen = sized.without("arity", "taper", "edges", "switches").set("topology", name);
      if (name !== "graph") return chosen;
      const { edges, switches } = FIRST_GRAPH;
      return chosen.without("ranks", "nodes").set("edges", edges).set("switches", switches);
    });

    for (const label of new Set(algorithms.map(({ family }) => family))) {
      const members = algorithms.filter(({ family }) => family === label);
      const options = members.map(({ name, idea }) => make("option", { title: idea }, name));
      algorithm.append(make("optgroup", { label }, ...options));
    }
    this.#connect(algorithm, "algo", (name) =>
      this.#choosing(this.view === "race" ? this.#withRival(name) : [name]),
    );
    part("rivals").addEventListener("change", () => {
      const names = [...part("rivals").querySelectorAll("input")].filter((box) => box.checked);
      this.#onChange(this.command.set("algo", names.map((box) => box.value).join(",")), "algo");
    });
    part("whole-family").addEventListener("click", () => {
      const [{ family }] = this.#familyOf(this.#valid.chosen[0]);
      this.#onChange(this.command.set("algo", family), "algo");
    });
  }

  #showRivals() {
    const { chosen } = this.#valid;
    const family = this.#familyOf(chosen[0]);
    const [summary, list] = part("rivals").children;
    part("rivals").hidden = this.view === "run" || family.length === 1;
    summary.textContent =
      chosen.length > 1
        ? `against ${chosen.length > 3 ? `${chosen.length - 1} others` : chosen.slice(1).join(", ")}`
        : "Compare with…";
    if (list.querySelector("input")?.value !== family[0].name)
      list.replaceChildren(
        ...family.map(({ name, idea }) =>
          make("label", { title: idea }, make("input", { type: "checkbox", value: name }), name),
        ),
      );
    for (const box of list.querySelectorAll("input")) box.checked = chosen.includes(box.value);
  }

  // ---- α, β, p and the size ----

  /** @param {(typeof DIALS)[number]} dial */
  #addDial({ name, symbol, word }) {
    const { help } = this.command.setting(name);
    const slider = make("input", {
      type: "range",
      id: `slide-${name}`,
      ariaLabel: `${symbol}, ${name}`,
    });
    const field = make("input", {
      id: `type-${name}`,
      autocomplete: "off",
      ariaLabel: `--${name}`,
    });
    const label = make(
      "label",
      { htmlFor: slider.id, title: help },
      make("b", {}, symbol),
      ` ${word}`,
    );
    const row = make("div", { className: "dial" }, label, slider, field);
    row.dataset.for = name;
    part("dials").append(row);

    const change = (/** @type {string} */ text) =>
      name === "ranks"
        ? this.#withRanks(text)
        : (symbol === "n" ? this.command.without("values") : this.command).set(name, text);
    this.#connect(field, name, change);
    for (const type of ["input", "change"])
      slider.addEventListener(type, () => {
        field.value = this.#notches.get(name)?.[slider.valueAsNumber].text ?? "";
        slider.ariaValueText = field.value;
        this.#onChange(change(field.value), name, type === "input");
      });
  }

  /** @param {(typeof DIALS)[number]} dial */
  #showDial({ name, field }) {
    const { values } = this.#valid;
    const slider = byId(document, `slide-${name}`, HTMLInputElement);
    const notches = this.#notches.get(name) ?? [];
    const names = name === "ranks" ? [name, "nodes"] : [name];
    const isVaried = this.command.flags.some(
      ([flag, text]) => flag === "vary" && names.includes(text.split("=")[0]),
    );
    const isSearched = this.view === "threshold" && name === "bytes";
    const given = [...this.#valid.flags, ...this.#valid.fromFile].find(([flag]) => flag === name);
    const fallback =
      name === "ranks" || values.values ? values[name] : this.command.setting(name).initial;
    const text = `${given?.[1] ?? (name === "alpha" || name === "beta" ? values[name] : fallback)}`;
    /** @type {HTMLElement} */ (slider.parentElement).hidden =
      values[field] === null || isVaried || isSearched;
    slider.max = `${notches.length - 1}`;
    slider.valueAsNumber = nearestNotch(notches, Number(values[field]));
    slider.ariaValueText = text;
    fill(
      byId(document, `type-${name}`, HTMLInputElement),
      name === "ranks" ? `${values.ranks}` : text,
    );
  }

  // ---- The rest of the table of settings ----

  /** @param {Setting} setting */
  #rowFor({ name, placeholder, choices, help }) {
    const field =
      choices.length > 0
        ? make("select", {}, ...optionsFor(choices))
        : make("input", placeholder ? { autocomplete: "off" } : { type: "checkbox" });
    const row = make(
      "label",
      { title: help },
      make("span", {}, name),
      field,
      make("small", {}, help),
    );
    row.dataset.for = name;
    this.#connect(field, name);
    return row;
  }

  /** The workload's come first. Rows are kept while they are wanted, so the focus stays. */
  #showMore() {
    const { settings, fromFile } = this.#valid;
    const given = new Map(this.command.flags);
    const shown = settings
      .filter(({ name, isOffered }) => isOffered && !WITH_OWN_CONTROL.includes(name))
      .sort((a, b) => Number(a.isOfMachine) - Number(b.isOfMachine));
    const rows = new Map(
      [...part("more").querySelectorAll("label")].map((row) => [row.dataset.for, row]),
    );
    if (shown.map(({ name }) => name).join() !== [...rows.keys()].join()) {
      const focused = document.activeElement;
      part("more").replaceChildren();
      for (const [i, setting] of shown.entries()) {
        if (setting.section !== shown[i - 1]?.section)
          part("more").append(make("h3", {}, setting.section));
        rows.set(setting.name, rows.get(setting.name) ?? this.#rowFor(setting));
        part("more").append(rows.get(setting.name) ?? "");
      }
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    }
    for (const { name, initial } of shown) {
      const field = rows.get(name)?.children[1];
      const otherwise = new Map(fromFile).get(name) ?? initial ?? "";
      if (field instanceof HTMLSelectElement) fill(field, given.get(name) ?? otherwise);
      if (!(field instanceof HTMLInputElement)) continue;
      Object.assign(field, { placeholder: otherwise, checked: given.has(name) });
      if (field.type !== "checkbox") fill(field, given.get(name) ?? "");
    }
  }

  /**
   * After a mistake the controls stay as they were left, so that it can be mended.
   * @param {Controls} controls
   */
  show(controls) {
    const { chosen, values, nodeCounts } = controls;
    this.command = new Command(controls);
    if (!chosen || !values) return;
    this.#valid = { ...controls, chosen, values };
    this.#notches.set(
      "ranks",
      nodeCounts.map((value) => ({ value, text: `${value}` })),
    );

    for (const view of ["run", "race", "threshold"])
      part(`view-${view}`).ariaCurrent = `${view === this.view}`;
    const machine = controls.operands[0]?.replace(/^.*\/|\.ya?ml$/g, "") ?? "";
    fill(
      byId(document, "pick-machine", HTMLSelectElement),
      controls.machines.includes(machine) ? machine : "",
    );
    fill(byId(document, "pick-topology", HTMLSelectElement), `${values.topology}`);
    fill(byId(document, "pick-algo", HTMLSelectElement), chosen[0]);
    this.#showRivals();
    for (const dial of DIALS) this.#showDial(dial);

    const own = byId(document, "own-values", HTMLInputElement);
    /** @type {HTMLElement} */ (own.parentElement).hidden =
      !this.command.setting("values").isOffered || this.view === "threshold";
    own.placeholder =
      values.keys === null ? "values, such as 0 1 2 3" : "keys, such as 4 2 7 8 5 1 3 6";
    fill(own, new Map(controls.flags).get("values") ?? "");
    this.#showMore();
  }
}

/**
 * Puts psim's messages beside the controls that they name, and the others beside the one given.
 * @param {string} text what psim wrote to standard error
 * @param {string} control
 * @param {Setting[]} settings
 */
export function showMessages(text, control, settings) {
  for (const old of document.querySelectorAll(".message")) old.remove();
  for (const message of text.split(/^psim: /m).slice(1)) {
    const flag = message.match(/^(?:note: )?--?([\w-]+)/)?.[1];
    const named = settings.find(({ name, letter }) => flag === name || flag === letter)?.meaning;
    const isNote = message.startsWith("note: ");
    const place = [control === "command" ? control : named, isNote ? "" : control, "command"]
      .map((name) => document.querySelector(`[data-for="${name}"]:not([hidden])`))
      .find((found) => found !== null);
    const shown = make(
      "p",
      { className: isNote ? "message" : "message refusal", role: isNote ? "note" : "alert" },
      message.trim(),
    );
    place?.append(shown);
    if (isNote) continue;
    place?.closest("details")?.setAttribute("open", "");
    shown.scrollIntoView({ block: "nearest" });
  }
}
