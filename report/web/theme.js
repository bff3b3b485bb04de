// Light or dark: as the system has it, until the reader says otherwise.
//
// psim joins a page's modules into one script and drops their imports, so no two modules may use
// the same name at their top level.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

function toggleTheme() {
  setTheme(document.documentElement.dataset.theme !== "dark");
}

/**
 * Whether a key is meant for the browser or for a field of text, and is no command to the page.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  const fields = "textarea, input:not([type=range], [type=checkbox], [type=radio])";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(fields));
}

setTheme(systemIsDark.matches);
systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));
document.getElementById("theme")?.addEventListener("click", toggleTheme);
addEventListener("keydown", (event) => {
  if (event.key === "t" && !isTyping(event)) toggleTheme();
});
