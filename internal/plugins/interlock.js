// Gives a plugin's panel the `interlock` object that interlock.d.ts describes.
// Calls travel over a MessagePort that the console hands to this frame alone.
(() => {
  "use strict";

  // The host fills this in as it serves the file.
  const consoleOrigin = "CONSOLE_ORIGIN";

  /** @typedef {{ id: number, result?: string, error?: { code: string, message: string } }} Reply */

  /** @type {Map<number, (reply: Reply) => void>} */
  const waiting = new Map();
  let lastId = 0;

  const fromConsole = (/** @type {MessageEvent} */ event) => event.source === parent && event.origin === consoleOrigin;

  const languages = new EventTarget();
  let language = "";
  addEventListener("message", (event) => {
    if (!fromConsole(event) || event.data?.type !== "interlock:language" || event.data.language === language) return;
    language = event.data.language;
    languages.dispatchEvent(new Event("change"));
  });

  /** @param {(language: string) => void} listener */
  function onLanguage(listener) {
    languages.addEventListener("change", () => listener(language));
    if (language) listener(language);
  }

  /** @type {Promise<MessagePort>} */
  const connected = new Promise((resolve) => {
    addEventListener("message", (event) => {
      const [port] = event.ports;
      if (!port || !fromConsole(event) || event.data !== "interlock:port") return;
      port.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => waiting.get(data.id)?.(data);
      // The next page may never say that it is ready, and this one's prompts must end.
      window.addEventListener("pagehide", ({ persisted }) => {
        if (!persisted) port.postMessage("interlock:gone");
      });
      resolve(port);
    });
    parent.postMessage("interlock:ready", consoleOrigin);
  });

  /** @param {{ list: true } | { body: string }} request */
  async function call(request) {
    const port = await connected;
    const id = ++lastId;
    /** @type {Reply} */
    const { result, error } = await new Promise((resolve) => {
      waiting.set(id, resolve);
      port.postMessage({ id, ...request });
    });
    waiting.delete(id);
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    return JSON.parse(result ?? "null");
  }

  window.interlock = Object.freeze({
    onLanguage,
    desktop: Object.freeze({
      operations: () => call({ list: true }),
      invoke: async (/** @type {unknown} */ request) => call({ body: JSON.stringify(request ?? null) }),
    }),
  });
})();
