// @ts-nocheck: it stores values of every type on purpose.
// stock fills each kind of storage that a panel can use, and inventory reads it back as text.
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function stockBucket({ indexedDB, caches }, root) {
  const folder = await root.getDirectoryHandle("folder", { create: true });
  await folder.getDirectoryHandle("empty", { create: true });
  await new Blob(["in a file"]).stream().pipeTo(await (await folder.getFileHandle("file", { create: true })).createWritable());
  const file = await folder.getFileHandle("file");

  const opening = indexedDB.open("library", 7);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("books", { keyPath: "meta.id", autoIncrement: true }).createIndex("tags", "tags", { multiEntry: true });
    opening.result.createObjectStore("loose", { autoIncrement: true });
    opening.result.createObjectStore("pairs", { keyPath: ["a", "b"] }).createIndex("a", "a", { unique: true });
  };
  const db = await done(opening);
  const key = await crypto.subtle.importKey("raw", new Uint8Array(16), "AES-GCM", false, ["encrypt"]);
  const transaction = db.transaction(db.objectStoreNames, "readwrite");
  const [books, loose, pairs] = [...db.objectStoreNames].map((name) => transaction.objectStore(name));
  for (let i = 0; i < 251; i++) books.add({ meta: {}, tags: [`t${i % 3}`, "all"] });
  books.delete(251);
  loose.add(new File(["文件"], "a.txt", { type: "text/plain", lastModified: 5 }));
  loose.delete(2);
  loose.put(undefined, 40);
  loose.delete(40);
  loose.put({ key, bytes: new Uint8Array([0, 255]), map: new Map([[1n, new Date(9)]]) }, [new Date(1), "x"]);
  pairs.put({ a: 1, b: "two" });
  if (navigator.storageBuckets) pairs.put({ a: 2, b: "handles", file, deep: [new Map([[0, folder]])] }); // Firefox stores none
  await done(transaction);
  db.close();

  await caches.open("empty");
  const cache = await caches.open("things");
  await cache.put("/b?q=1", new Response(new Uint8Array(3 << 20).map((_, i) => i % 251), { status: 201, statusText: "Made", headers: { "X-Kind": "big" } }));
  await cache.put("https://example.test/a", new Response(null, { status: 204 }));
  for (const kind of ["one", "two"]) await cache.put(new Request("/varies", { headers: { Kind: kind } }), new Response(kind, { headers: { Vary: "Kind" } }));
}

window.stock = async () => {
  for (const key of ["plain", "length", "__proto__", ""]) localStorage.setItem(key, `${key} 值`);
  sessionStorage.setItem("tab", "this one");
  await stockBucket(window, await navigator.storage.getDirectory());
  const bucket = await navigator.storageBuckets?.open("second");
  if (bucket) await stockBucket(bucket, await bucket.getDirectory());
};

async function show(value) {
  const all = async (values) => `(${await Promise.all(values.map(show))})`;
  if (value instanceof Blob) return all([value.name, value.type, value.size, new Uint8Array(await crypto.subtle.digest("SHA-1", await value.arrayBuffer()))]);
  if (value instanceof CryptoKey) return show(new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv: new Uint8Array(12) }, value, new Uint8Array(1))));
  if (value instanceof FileSystemHandle) return all([value.name, value.kind === "file" ? await (await value.getFile()).text() : (await Array.fromAsync(value.keys())).sort()]);
  if (value instanceof Date) return value.toISOString();
  if (value?.constructor === Object) return all(Object.entries(value));
  return typeof value === "object" && value ? value.constructor.name + (await all([...value])) : `${typeof value} ${value}`;
}

async function* folderLines(folder, path) {
  for await (const [name, entry] of folder) {
    yield `${path}/${name} ${entry.kind === "file" && (await (await entry.getFile()).text())}`;
    if (entry.kind === "directory") yield* folderLines(entry, `${path}/${name}`);
  }
}

async function* bucketLines({ indexedDB, caches }, root) {
  for (const { name, version } of await indexedDB.databases()) {
    const db = await done(indexedDB.open(name));
    for (const name of db.objectStoreNames) {
      const store = db.transaction(name, "readwrite").objectStore(name);
      const indexes = [...store.indexNames].map((name) => store.index(name));
      const facts = await Promise.all([store.getAllKeys(), store.getAll(), ...indexes.map((index) => index.count()), ...(store.autoIncrement ? [store.add({})] : [])].map(done));
      store.transaction.abort();
      yield show([db.name, version, name, store.keyPath, indexes.map((index) => [index.name, index.keyPath, index.unique, index.multiEntry]), facts]);
    }
    db.close();
  }
  for (const name of await caches.keys()) {
    yield `cache ${name}`;
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      yield show([request.url.replace(origin, ""), request.headers, response.status, response.statusText, response.headers, await response.blob()]);
    }
  }
  yield* (await Array.fromAsync(folderLines(root, ""))).sort();
}

window.inventory = async () => {
  const items = (storage) => Array.from({ length: storage.length }, (_, i) => `${storage.key(i)}=${storage.getItem(storage.key(i))}`).sort();
  const lines = [...items(localStorage), ...items(sessionStorage), ...(await Array.fromAsync(bucketLines(window, await navigator.storage.getDirectory())))];
  for (const name of (await navigator.storageBuckets?.keys()) ?? []) {
    const bucket = await navigator.storageBuckets.open(name);
    lines.push(`bucket ${name}`, ...(await Array.fromAsync(bucketLines(bucket, await bucket.getDirectory()))));
  }
  return lines;
};
