// Shows the run that the page holds. A script can show another in its place with showRun(data).
import { mountRun } from "./mount.js";
import { byId } from "./surface.js";

let unmountRun = () => {};

/** @param {import("./run.js").RunData} data */
function showRun(data) {
  unmountRun();
  unmountRun = mountRun(
    data,
    byId(document, "player", HTMLElement),
    document.querySelector(".cards"),
  );
}

Object.assign(globalThis, { showRun });
showRun(JSON.parse(byId(document, "run", HTMLScriptElement).text));
