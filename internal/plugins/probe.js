// Runs at a panel's origin, before the panel. It tells the console that the origin
// answers, and stores what carrier.js hands over. Each step replaces what an
// interrupted one left, and touches nothing else.

// The host fills this in as it serves the file.
const consoleOrigin = "CONSOLE_ORIGIN";

/** @typedef {{ indexedDB: IDBFactory, caches: CacheStorage, getDirectory(): Promise<FileSystemDirectoryHandle> }} Bucket */
/** @typedef {{ storageBuckets?: { keys(): Promise<string[]>, open(name: string): Promise<Bucket>, delete(name: string): Promise<void> } }} Buckets */
/** @typedef {{ name: string, keyPath: string | string[] } & IDBIndexParameters} Index */
/** @typedef {{ name: string, indexes: Index[], lastKey: number } & IDBObjectStoreParameters} Store */
/** @typedef {{ holder: object, key: string, path: string[], kind: FileSystemHandleKind }} Handle */
/** @typedef {typeof steps} Steps */

/** @type {Bucket | undefined} The default one, until the carrier names another. */
let bucket;
/** @type {IDBDatabase} */
let db;
/** @type {Cache} */
let cache;

/**
 * @param {IDBOpenDBRequest} request
 * @returns {Promise<IDBDatabase>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBDatabase} db
 * @param {Store} store
 */
function createStore(db, { name, indexes, lastKey, ...options }) {
  const store = db.createObjectStore(name, options);
  if (lastKey > 0) {
    // Only a record moves the key generator.
    if (typeof store.keyPath !== "string") store.put(null, lastKey);
    else store.put(store.keyPath.split(".").reduceRight((inner, key) => ({ [key]: inner }), /** @type {unknown} */ (lastKey)));
    store.clear();
  }
  for (const { name, keyPath, ...options } of indexes) store.createIndex(name, keyPath, options);
}

/** @param {string[]} path */
async function folderAt(path) {
  let folder = await (bucket ?? navigator.storage).getDirectory();
  for (const name of path) folder = await folder.getDirectoryHandle(name, { create: true });
  return folder;
}

const steps = {
  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string[][]} items
   */
  items(area, items) {
    for (const [key, value] of items) window[area].setItem(key, value);
  },

  /** @param {string} name */
  async bucket(name) {
    bucket = await /** @type {Buckets} */ (navigator).storageBuckets?.open(name);
  },

  /**
   * @param {string} name
   * @param {number} version
   * @param {Store[]} stores
   */
  async database(name, version, stores) {
    const { indexedDB } = bucket ?? window;
    await settled(indexedDB.deleteDatabase(name));
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => stores.forEach((store) => createStore(request.result, store));
    const opened = (db = await settled(request));
    // Another tab's attempt, or the panel's own upgrade, must not wait for this frame.
    opened.onversionchange = () => opened.close();
  },

  /**
   * @param {string} name
   * @param {IDBValidKey[]} keys
   * @param {unknown[]} values
   * @param {Handle[]} handles
   */
  async records(name, keys, values, handles) {
    for (const { holder, key, path, kind } of handles) {
      const handle = await (kind === "file" ? (await folderAt(path.slice(0, -1))).getFileHandle(path[path.length - 1]) : folderAt(path));
      if (holder instanceof Map) holder.set(key, handle);
      else Reflect.set(holder, key, handle);
    }
    const transaction = db.transaction(name, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(name);
    values.forEach((value, i) => store.put(value, store.keyPath === null ? keys[i] : undefined));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  },

  /** @param {string} name */
  async cache(name) {
    const { caches } = bucket ?? window;
    await caches.delete(name);
    cache = await caches.open(name);
  },

  /**
   * @param {string} url
   * @param {[string, string][]} headers
   * @param {Blob | null} body
   * @param {ResponseInit} init
   */
  response(url, headers, body, init) {
    return cache.put(new Request(url, { headers }), init.status === 0 ? Response.error() : new Response(body, init));
  },

  /**
   * @param {string[]} path
   * @param {string} name
   * @param {File | null} file is null for a folder
   */
  async entry(path, name, file) {
    const folder = await folderAt(file ? path : [...path, name]);
    if (file) await file.stream().pipeTo(await (await folder.getFileHandle(name, { create: true })).createWritable());
  },
};

/** A browser can deny this cross-site frame the storage that the former origin had. */
function hasStorage() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

addEventListener("message", ({ origin, data, ports: [port] }) => {
  if (origin !== consoleOrigin || data !== "interlock:carry") return;
  port.onmessageerror = () => port.postMessage("a value cannot leave its origin");
  port.onmessage = async (/** @type {MessageEvent<{ step: keyof Steps, args: unknown[] }>} */ { data: { step, args } }) => {
    try {
      await Reflect.apply(steps[step], undefined, args);
      port.postMessage("");
    } catch (error) {
      if (hasStorage()) port.postMessage(String(error));
      else parent.postMessage("interlock:blocked", consoleOrigin);
    }
  };
});
parent.postMessage("interlock:reached", consoleOrigin);
