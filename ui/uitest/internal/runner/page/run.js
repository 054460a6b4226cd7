// Runs the test binary, and connects it to the host.
import { memoryFS } from "./fs.js";

const home = location.href;

/**
 * Synchronous, so that output stays in order and outlives a crash.
 * @param {string} service
 * @param {XMLHttpRequestBodyInit} body
 */
function uitestTell(service, body) {
  const request = new XMLHttpRequest();
  request.open("POST", home + service, false);
  request.send(body);
  return request.responseText;
}

/**
 * @param {string} service
 * @param {string} [body]
 */
async function uitestCall(service, body) {
  try {
    return await (await fetch(home + service, { method: "POST", body })).text();
  } catch (error) {
    return JSON.stringify({ Error: String(error) });
  }
}

/** Undoes what one spec may have done to the page. */
function uitestReset() {
  const root = document.documentElement;
  for (const el of [root, document.body]) for (const name of el.getAttributeNames()) el.removeAttribute(name);
  root.lang = "en";
  document.title = "Specs";
  localStorage.clear();
  sessionStorage.clear();
  getSelection()?.removeAllRanges();
  history.replaceState(null, "", home);
  scrollTo(0, 0);
}

/** @param {unknown} value */
function show(value) {
  try {
    return Array.isArray(value) || value?.constructor === Object ? JSON.stringify(value) : String(value);
  } catch {
    return "[object]"; // it is circular
  }
}

/** Copies the console to the test's output. Its errors and warnings fail a spec, and show then. */
function echoConsole() {
  for (const level of /** @type {const} */ (["log", "info", "debug"])) {
    const original = console[level];
    console[level] = (...values) => {
      original(...values);
      uitestTell("output", `    console.${level}: ${values.map(show).join(" ")}\n`);
    };
  }
}

const { fs, contents } = memoryFS(
  (bytes) => uitestTell("output", bytes),
  (path) => JSON.parse(uitestTell("testdata", path)).Result,
);
Object.assign(globalThis, { fs, uitestCall, uitestTell, uitestReset });
addEventListener("pagehide", () => navigator.sendBeacon(home + "exit", "gone"));

try {
  await import(home + "wasm_exec.js");
  Object.assign(process, { pid: 1 }); // coverage ignores files from the stock -1
  const { args, env, verbose } = JSON.parse(await uitestCall("start")).Result;
  if (verbose) echoConsole();
  const go = new Go();
  go.argv.push(...args);
  go.env = env;
  go.exit = (code) => {
    uitestTell("cover", contents("/cover"));
    uitestTell("exit", String(code));
  };
  const { instance } = await WebAssembly.instantiateStreaming(fetch("specs.wasm"), go.importObject);
  await go.run(instance);
} catch (error) {
  uitestTell("output", `${error}\n`);
  uitestTell("exit", "2");
}
