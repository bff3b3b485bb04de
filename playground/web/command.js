// A psim command, as the controls change it. psim itself reads command lines: see controls.c.

/** @typedef {[name: string, text: string]} Flag */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} letter
 * @property {string} meaning the name of the setting that it is another way to give, or its own
 * @property {string} section
 * @property {string | null} placeholder null for a switch
 * @property {string | null} initial
 * @property {string} help
 * @property {string[]} choices
 * @property {boolean} isOfMachine
 * @property {boolean} isOffered
 */

/**
 * @typedef {object} Controls
 * @property {string} command
 * @property {string[]} operands
 * @property {Flag[]} flags
 * @property {Flag[]} fromFile
 * @property {string[]} [chosen] the algorithms; missing, like `values`, if the line has a mistake
 * @property {Record<string, string | number | boolean | null>} [values] as in a row of JSON
 * @property {number[]} nodeCounts
 * @property {Setting[]} settings
 * @property {{ name: string, family: string, idea: string }[]} algorithms
 * @property {string[]} machines
 */

/** @param {string} word */
export function quoted(word) {
  return /^[\w@%+=:,./^-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export class Command {
  /** @param {Pick<Controls, "command" | "operands" | "flags" | "settings">} controls */
  constructor({ command, operands, flags, settings }) {
    this.command = command;
    this.operands = operands;
    this.flags = flags;
    this.settings = settings;
  }

  /** @param {Partial<Pick<Controls, "command" | "operands" | "flags">>} changes */
  with(changes) {
    return new Command({ ...this, ...changes });
  }

  /** @param {string} name */
  setting(name) {
    return /** @type {Setting} */ (this.settings.find((each) => each.name === name));
  }

  /** @param {(setting: Setting, text: string) => boolean} keeps */
  keeping(keeps) {
    return this.with({
      flags: this.flags.filter(([name, text]) => keeps(this.setting(name), text)),
    });
  }

  /**
   * Drops settings however they were given: --bandwidth goes with --beta, and so does a --vary.
   * @param {string[]} names
   */
  without(...names) {
    return this.keeping(({ name, meaning }, text) => {
      const varied = name === "vary" ? this.setting(text.split("=")[0])?.meaning : undefined;
      return !names.includes(varied ?? meaning);
    });
  }

  /**
   * Empty text leaves the setting to the machine, or at its default.
   * @param {string} name
   * @param {string} text
   */
  set(name, text) {
    const { flags } = this.without(name);
    const at = this.flags.findIndex(([given]) => given === name);
    if (text !== "") flags.splice(at < 0 ? flags.length : at, 0, [name, text]);
    return this.with({ flags });
  }

  /** Without the word psim. */
  get line() {
    const flags = this.flags.map(([name, text]) => {
      const { placeholder, letter } = this.setting(name);
      const flag = letter === "p" || letter === "n" ? `-${letter}` : `--${name}`;
      if (placeholder === null) return flag;
      return `${flag}${text.startsWith("-") ? "=" : " "}${quoted(text)}`;
    });
    const command = this.command === "run" ? [] : [this.command];
    return [...command, ...this.operands.map(quoted), ...flags].join(" ");
  }
}
