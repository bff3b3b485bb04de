// Usage: node assemble.js SOURCE VERSION FILE...
// Prints the playground's page, from the FILEs in SOURCE and the engine in the current folder.
const { readFileSync, readdirSync } = require("node:fs");
const { basename, join } = require("node:path");

const [source, version, ...files] = process.argv.slice(2);
const { PLAYGROUND_SOURCES: libraries = "", PLAYGROUND_TOOLS: tools = "" } = process.env;

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), "utf8");

/** @param {RegExp} pattern */
const joined = (pattern) =>
  files
    .filter((file) => pattern.test(basename(file)))
    .map((file) => read(source, file))
    .join("\n");

/** @param {unknown} value */
const asScriptData = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");

// ---- The labs, as the manual has them ----

/**
 * The first psim command in some Markdown. A shell's loop gives way to its first turn.
 * @param {string} text
 */
function firstCommand(text) {
  const code = text.replaceAll("\\\n", " ").match(/^\$ .*|(?<=`)psim [^`]*/m)?.[0] ?? "";
  let line = code.match(/psim ([^|]*)/)?.[1] ?? "";
  for (const [, name, first] of code.matchAll(/for (\w+) in (\S+)/g))
    line = line.replace(`$${name}`, first);
  return line.replace(/\s+/g, " ").trim();
}

/** @param {string} text */
const prose = (text) =>
  text
    .replace(/```[^]*?```/g, "")
    .replace(/\s+/g, " ")
    .trim();

/**
 * @param {string} name
 * @returns {import("./web/labs.js").Lab}
 */
function readLab(name) {
  const [opening, tasks, answers] = read(source, "docs/labs", name).split(/^## .*/m);
  const [heading, ...setting] = opening.split("\n");
  const answered = answers.split(/^\*\*\d+\.\*\*/m).slice(1);
  let line = "";
  return {
    title: heading.replace(/^# /, ""),
    setting: prose(setting.join("\n")),
    tasks: tasks
      .split(/^\d+\. /m)
      .slice(1)
      .map((question, i) => {
        line = firstCommand(answered[i]) || firstCommand(question) || line;
        return { question: prose(question), answer: prose(answered[i]), line };
      }),
  };
}

// ---- The whole ----

/**
 * @param {string} parent
 * @param {string} name
 */
const folderOf = (parent, name) =>
  join(parent, readdirSync(parent).find((each) => each.startsWith(`${name}-`)) ?? name);

const emscripten = folderOf(join(tools, "lib"), "emscripten");
const licences = {
  "psim and GSL": read(source, "COPYING"),
  GLib: read(folderOf(libraries, "glib"), "COPYING"),
  libyaml: read(folderOf(libraries, "yaml"), "License"),
  PCRE2: read(folderOf(libraries, "pcre2"), "LICENCE"),
  Emscripten: read(emscripten, "LICENSE"),
  musl: read(emscripten, "system/lib/libc/musl/COPYRIGHT"),
};

// A browser cannot build the programs that some labs are about.
const labs = readdirSync(join(source, "docs/labs")).filter(
  (name) => /^\d/.test(name) && !read(source, "docs/labs", name).includes("psimcc"),
);

/** @type {Record<string, string>} */
const slots = {
  version,
  styles: `<style>\n${joined(/\.css$/)}</style>`,
  templates: joined(/^player\.html$/).replace(/^[^]*?(?=<template)/, ""),
  // As in a report, the modules are joined and their imports dropped. main.js is a report's own.
  scripts: `<script type="module">\n${joined(/^(?!main\.).*\.js$/).replace(/^import [^;]*;/gm, "")}</script>`,
  parts: `<script type="application/json" id="parts">${asScriptData({
    labs: labs.sort((a, b) => parseInt(a) - parseInt(b)).map(readLab),
    licences,
    worker: `${read("engine.js")}\n${read(source, "playground/worker.js")}`,
    wasm: readFileSync("psim.wasm", "base64"),
  })}</script>`,
};
process.stdout.write(joined(/^playground\.html$/).replace(/{{(\w+)}}/g, (_, name) => slots[name]));
