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

const { pathname } = location;
/** @type {Map<number, (reply: string) => void>} */
const waiting = new Map();
let calls = 0;

/**
 * @param {string} service
 * @param {string} [body]
 * @returns {Promise<string>}
 */
function uitestCall(service, body = "") {
  return new Promise((resolve) => {
    waiting.set(++calls, resolve);
    Reflect.get(window, "uitestAsk")(`${calls} ${pathname}${service} ${body}`);
  });
}

/**
 * The host's reply to uitestAsk.
 * @param {number} call
 * @param {string} reply
 */
function uitestAnswer(call, reply) {
  waiting.get(call)?.(reply);
  waiting.delete(call);
}

/** @param {() => void} done Called once the next frame has been drawn. */
function uitestFrame(done) {
  requestAnimationFrame(() => setTimeout(done));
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
Object.assign(globalThis, { fs, uitestCall, uitestAnswer, uitestFrame, uitestTell, uitestReset });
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
