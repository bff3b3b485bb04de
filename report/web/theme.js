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

setTheme(systemIsDark.matches);
systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));
document.getElementById("theme")?.addEventListener("click", toggleTheme);
addEventListener("keydown", (event) => {
  if (event.key === "t" && !event.ctrlKey && !event.metaKey && !event.altKey) toggleTheme();
});
