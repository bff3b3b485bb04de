// The manual's labs: a button for each, and the task at hand above its run.
import { make, part } from "./elements.js";

/**
 * @typedef {object} Lab
 * @property {string} title
 * @property {string} setting what all its tasks take for granted
 * @property {{ question: string, answer: string, line: string }[]} tasks
 */

/**
 * The little Markdown that labs use: `code`, *stress* and backslashes.
 * @param {string} text
 */
function fromMarkdown(text) {
  return text.split(/(`[^`]*`|(?<!\\)\*[^*]*\*)/).map((piece) => {
    if (/^`.*`$/.test(piece)) return make("code", {}, piece.slice(1, -1));
    if (/^\*.*\*$/.test(piece)) return make("em", {}, piece.slice(1, -1));
    return piece.replace(/\\(.)/g, "$1");
  });
}

/**
 * @param {Lab[]} labs
 * @param {(line: string) => void} run
 */
export function addLabs(labs, run) {
  /**
   * @param {Lab} lab
   * @param {number} index
   */
  const showTask = (lab, index) => {
    const { question, answer, line } = lab.tasks[index];
    for (const [i, button] of [...part("lab-tasks").children].entries())
      button.ariaCurrent = `${i === index}`;
    part("lab-question").replaceChildren(...fromMarkdown(question));
    part("lab-answer").replaceChildren(...fromMarkdown(answer));
    part("lab-reveal").removeAttribute("open");
    run(line);
  };

  /** @param {Lab} lab */
  const open = (lab) => {
    const buttons = lab.tasks.map((_, i) =>
      make("button", { ariaLabel: `Task ${i + 1}`, onclick: () => showTask(lab, i) }, `${i + 1}`),
    );
    part("lab").hidden = false;
    part("lab-title").textContent = lab.title;
    part("lab-setting").replaceChildren(...fromMarkdown(lab.setting));
    part("lab-tasks").replaceChildren(...buttons);
    showTask(lab, 0);
    buttons[0].focus();
  };

  part("labs").append(
    ...labs.map((lab) => make("button", { onclick: () => open(lab) }, lab.title)),
  );
  part("lab-close").addEventListener("click", () => {
    part("lab").hidden = true;
    dispatchEvent(new Event("resize")); // the player grows into the room
  });
}
