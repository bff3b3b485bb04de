// Tells Emscripten's linker that these imports of context.c exist. wasm-opt then replaces them.
Reflect.get(
  globalThis,
  "addToLibrary",
)({
  start_unwind: () => {},
  stop_unwind: () => {},
  start_rewind: () => {},
  stop_rewind: () => {},
});
