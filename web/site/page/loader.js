// Starts the program. It follows wasm_exec.js in the page, and runs before the body is parsed.
(async () => {
  const { wasm = "", worker = "", themeKey, socket } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  const root = document.documentElement;
  const go = new Go();
  // An untouched response is compiled as it arrives, off the main thread.
  const instantiated = WebAssembly.instantiateStreaming(fetch(wasm), go.importObject);
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done, { once: true }));

  if (socket) Object.assign(window, { earlySocket: new WebSocket(location.origin.replace("http", "ws") + socket) });

  // go-app reads storage unguarded, and survives only a failed write. So storage that
  // the user has blocked is made to look empty and full.
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      window[name].getItem("");
    } catch (error) {
      const none = () => null;
      const setItem = () => { throw error; };
      Object.defineProperty(window, name, { value: { length: 0, key: none, getItem: none, removeItem: none, clear: none, setItem } });
    }
  }
  const theme = themeKey && localStorage.getItem(themeKey);
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;

  /** @param {"download" | "crash"} failure */
  async function recover(failure) {
    await parsed;
    const templates = [...document.querySelectorAll("template")].filter((t) => t.dataset.failure === failure);
    const template = templates.find((t) => (root.lang + "-").startsWith(t.lang + "-")) ?? templates.find((t) => t.lang === "en");
    const banner = /** @type {HTMLElement} */ (template?.content.firstElementChild);
    // Nothing can answer a dialog now, and it would keep the page's text out of reach.
    for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
    document.body.append(banner);
    banner.showPopover();
    const button = /** @type {HTMLButtonElement} */ (banner.querySelector("button"));
    button.onclick = () => location.reload();
  }

  let instance;
  try {
    [{ instance }] = await Promise.all([instantiated, parsed]);
  } catch (error) {
    console.error(error);
    return recover("download");
  }
  const exited = go.run(instance);
  // Later, so that the worker finds the assets in the HTTP cache, and copying them
  // does not slow the start. An insecure origin has none, nor has a browser that blocks
  // storage, and the page works without.
  new Promise((done) => setTimeout(done, 500)).then(() => navigator.serviceWorker.register(worker)).catch(() => {});
  await exited.catch(console.error);
  await recover("crash");
})();
