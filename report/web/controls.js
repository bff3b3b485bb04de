// The buttons and the keyboard.
import { byId } from "./surface.js";
import { isTyping } from "./theme.js";

/** @typedef {Record<string, (() => void) | undefined>} KeyActions */

/**
 * A control that was reached with the Tab key keeps the space bar. After a click, space plays.
 * Controls outside the player, which another page may have, also keep their other keys.
 * @param {import("./surface.js").Host} host
 * @param {KeyActions} actions
 */
function watchKeys({ root, signal }, actions) {
  let wasTabbedTo = false;
  /** @param {KeyboardEvent} event */
  const actionFor = (event) => {
    const { target, key } = event;
    if (isTyping(event) || !(target instanceof Element)) return undefined;
    const isForControl =
      key === " "
        ? wasTabbedTo && target.matches("button, select, summary, [type=checkbox], [type=radio]")
        : target.matches("input, select") && !root.contains(target);
    return isForControl ? undefined : (event.shiftKey && actions[`Shift ${key}`]) || actions[key];
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    wasTabbedTo ||= event.key === "Tab";
    const action = actionFor(event);
    if (action) event.preventDefault();
    if (event.type === "keydown") action?.();
  };
  addEventListener("pointerdown", () => (wasTabbedTo = false), { signal });
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal }); // on which some browsers press a button
}

/**
 * @param {import("./surface.js").Host} host
 * @param {import("./player.js").Player} player
 * @param {import("./timeline.js").Timeline} timeline
 * @param {import("./machine.js").MachineView | null} machine
 */
export function connectControls(host, player, timeline, machine) {
  const { root } = host;
  const scrubber = byId(root, "scrubber", HTMLInputElement);
  const speedMenu = byId(root, "speed", HTMLSelectElement);
  /** @param {number} direction */
  const scrub = (direction) =>
    player.seek(player.moment.time + (direction * timeline.duration) / 100);

  /** @type {Record<string, () => void>} */
  const buttonActions = {
    play: () => player.toggle(),
    back: () => player.step(-1),
    forward: () => player.step(1),
    "zoom-in": () => timeline.zoom(2),
    "zoom-out": () => timeline.zoom(1 / 2),
    "zoom-all": () => [timeline, machine].forEach((picture) => picture?.showAll()),
  };
  for (const [id, action] of Object.entries(buttonActions))
    byId(root, id, HTMLElement).addEventListener("click", action);

  watchKeys(host, {
    " ": buttonActions.play,
    ArrowLeft: buttonActions.back,
    ArrowRight: buttonActions.forward,
    "Shift ArrowLeft": () => scrub(-1),
    "Shift ArrowRight": () => scrub(1),
    ",": () => player.stepRound(-1),
    ".": () => player.stepRound(1),
    Home: () => player.jump(player.firstMoment),
    End: () => player.jump(player.lastMoment),
    "+": buttonActions["zoom-in"],
    "=": buttonActions["zoom-in"],
    "-": buttonActions["zoom-out"],
    0: buttonActions["zoom-all"],
  });

  scrubber.addEventListener("input", () => {
    player.seek((scrubber.valueAsNumber / Number(scrubber.max)) * player.run.end);
  });
  speedMenu.addEventListener("change", () => (player.speed = Number(speedMenu.value)));
}
