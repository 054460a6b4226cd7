// Runs at a panel's former origin, before the panel, and hands what is stored there to
// probe.js. Nothing is erased until all of it has arrived, so an interrupted move
// starts again. The mark that it is over stays here, where the plugin cannot clear it.

// The host fills these in as it serves the file.
const consoleOrigin = "CONSOLE_ORIGIN";
const panelOrigin = "PANEL_ORIGIN";

const mark = ".interlock/carrier";
const batch = 100;

/** @typedef {import("./probe.js").Steps} Steps */
/** @typedef {import("./probe.js").Bucket} Bucket */

const { port1: port, port2 } = new MessageChannel();
const buckets = /** @type {import("./probe.js").Buckets} */ (navigator).storageBuckets;

/**
 * Has the probe take a step, and waits until it has.
 * @template {keyof Steps} Name
 * @param {Name} step
 * @param {Parameters<Steps[Name]>} args
 * @returns {Promise<void>}
 */
function send(step, ...args) {
  return new Promise((resolve, reject) => {
    port.onmessage = ({ data: failure }) => (failure ? reject(new Error(failure)) : resolve());
    port.postMessage({ step, args });
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The last key that a store generated, which a deleted record may have had. */
async function lastKey(/** @type {IDBDatabase} */ db, /** @type {string} */ name) {
  const transaction = db.transaction(name, "readwrite");
  const next = await result(transaction.objectStore(name).add({}));
  transaction.abort();
  return Number(next) - 1;
}

/**
 * A file handle cannot leave its origin. This takes those that are under root out of
 * values, and says where each was, for the probe to put its own there.
 * @param {unknown[]} values
 * @param {FileSystemDirectoryHandle | undefined} root
 */
async function takeHandles(values, root) {
  /** @type {import("./probe.js").Handle[]} */
  const handles = [];
  /** @type {Set<object>} */
  const holders = new Set([values]);
  for (const holder of holders) {
    for (const [key, value] of holder instanceof Map ? holder : Object.entries(holder)) {
      const path = value instanceof FileSystemHandle && (await root?.resolve(value));
      if (path) {
        handles.push({ holder, key, path, kind: value.kind });
        if (holder instanceof Map) holder.set(key, null);
        else Reflect.set(holder, key, null);
      } else if (typeof value === "object" && value && !ArrayBuffer.isView(value)) holders.add(value);
    }
  }
  return handles;
}

/**
 * @param {IDBDatabase} db
 * @param {FileSystemDirectoryHandle | undefined} files
 */
async function sendDatabase(db, files) {
  const stores = [];
  for (const name of db.objectStoreNames) {
    const store = db.transaction(name).objectStore(name);
    const indexes = [...store.indexNames].map((name) => store.index(name)).map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
    stores.push({ name, indexes, keyPath: store.keyPath, autoIncrement: store.autoIncrement, lastKey: store.autoIncrement ? await lastKey(db, name) : 0 });
  }
  await send("database", db.name, db.version, stores);
  for (const { name } of stores) {
    /** @type {IDBKeyRange | null} */
    let rest = null;
    for (;;) {
      const store = db.transaction(name).objectStore(name);
      /** @type {[IDBValidKey[], unknown[]]} */
      const [keys, values] = await Promise.all([result(store.getAllKeys(rest, batch)), result(store.getAll(rest, batch))]);
      if (keys.length === 0) break;
      await send("records", name, keys, values, await takeHandles(values, files));
      rest = IDBKeyRange.lowerBound(keys.at(-1), true);
    }
  }
}

async function sendCache(/** @type {Cache} */ cache) {
  for (const request of await cache.keys()) {
    const response = await cache.match(request);
    if (!response) continue;
    const url = request.url.startsWith(`${origin}/`) ? panelOrigin + request.url.slice(origin.length) : request.url;
    const { status, statusText } = response;
    await send("response", url, [...request.headers], response.body && (await response.blob()), { status, statusText, headers: [...response.headers] });
  }
}

/**
 * @param {FileSystemDirectoryHandle} folder
 * @param {string[]} path
 */
async function sendFolder(folder, path) {
  for await (const [name, entry] of folder) {
    await send("entry", path, name, entry.kind === "file" ? await entry.getFile() : null);
    if (entry.kind === "directory") await sendFolder(entry, [...path, name]);
  }
}

/** @returns {Bucket} */
const defaultBucket = () => ({ indexedDB, caches, getDirectory: () => navigator.storage.getDirectory() });

/** A private window refuses to open the file system, so it has nothing in one. */
const filesOf = (/** @type {Bucket} */ bucket) =>
  bucket.getDirectory().catch((error) => (error.name === "SecurityError" ? undefined : Promise.reject(error)));

async function sendBucket(/** @type {Bucket} */ bucket) {
  const files = await filesOf(bucket);
  if (files) await sendFolder(files, []);
  for (const { name = "" } of await bucket.indexedDB.databases()) {
    const db = await result(bucket.indexedDB.open(name));
    await sendDatabase(db, files).finally(() => db.close());
  }
  for (const name of await bucket.caches.keys()) {
    await send("cache", name);
    await sendCache(await bucket.caches.open(name));
  }
}

/** Leaves no second copy of what the user may go on to delete in the panel. */
async function erase() {
  for (const { name = "" } of await indexedDB.databases()) {
    // A tab from before the upgrade can hold a database open. It goes when that closes.
    await new Promise((done) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess: done, onerror: done, onblocked: done }));
  }
  for (const name of await caches.keys()) await caches.delete(name);
  const files = await filesOf(defaultBucket());
  for await (const name of files?.keys() ?? []) await files?.removeEntry(name, { recursive: true });
  for (const name of (await buckets?.keys()) ?? []) await buckets?.delete(name);
}

/** Keys such as "length" and "getItem" are not own properties. */
const itemsOf = (/** @type {Storage} */ storage) =>
  Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "").map((key) => [key, storage.getItem(key) ?? ""]);

async function carry() {
  parent.postMessage("interlock:carry", consoleOrigin, [port2]); // for the probe
  if (location.hash === "#leave" && !localStorage.getItem(mark)) localStorage.setItem(mark, "left");
  if (!localStorage.getItem(mark)) {
    await send("items", "localStorage", itemsOf(localStorage));
    await sendBucket(defaultBucket());
    for (const name of (await buckets?.keys()) ?? []) {
      await send("bucket", name);
      await sendBucket(await /** @type {NonNullable<typeof buckets>} */ (buckets).open(name));
    }
    localStorage.clear();
    localStorage.setItem(mark, "carried");
  }
  if (localStorage.getItem(mark) === "carried") {
    // Each tab has its own.
    await send("items", "sessionStorage", itemsOf(sessionStorage));
    sessionStorage.clear();
    await erase().catch(console.warn); // the next opening tries again
  }
}

/** A browser that blocks storage throws here. It had none to carry. */
function hasStorage() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

try {
  // Another tab waits here, and so opens the panel only once the move is over.
  if (hasStorage()) await navigator.locks.request(mark, carry);
  parent.postMessage("interlock:carried", consoleOrigin);
} catch (error) {
  console.warn("The panel's storage was not carried over:", error);
  parent.postMessage("interlock:stuck", consoleOrigin);
}
