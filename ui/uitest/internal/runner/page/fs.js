// As much of Node's fs, in memory, as package testing needs to write coverage,
// and the package's testdata folder to read.

/** @typedef {(error: unknown, result?: unknown) => void} Callback */
/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, directory?: boolean, names?: string[] }} Entry */
/** @typedef {{ Code: string, Data: string | null, Directory: boolean, Names: string[] | null }} HostFile */

const O_WRONLY = 1;
const O_RDWR = 2;
const O_CREAT = 64;

/** @param {string} code */
const failure = (code) => Object.assign(new Error(code), { code });

/**
 * @param {(bytes: Uint8Array<ArrayBuffer>) => void} print Takes standard output and error.
 * @param {(path: string) => HostFile} fromHost Reads a relative path.
 */
export function memoryFS(print, fromHost) {
  /** @type {Map<string, Entry>} */
  const entries = new Map([["/tmp", { bytes: new Uint8Array(), directory: true }]]);
  /** @type {{ entry: Entry, at: number }[]} */
  const open = new Array(3);

  /**
   * @param {string} path
   * @returns {Entry}
   */
  function find(path) {
    if (!path.startsWith("/")) {
      const { Code, Data, Directory, Names } = fromHost(path);
      if (Code) throw failure(Code);
      return { bytes: Uint8Array.from(atob(Data ?? ""), (c) => c.charCodeAt(0)), directory: Directory, names: Names ?? [] };
    }
    const entry = entries.get(path);
    if (!entry) throw failure("ENOENT");
    return entry;
  }

  /**
   * Refuses a change that would seem to reach the package's folder.
   * @param {string} path
   */
  function writable(path) {
    if (!path.startsWith("/")) throw failure("EROFS");
    return path;
  }

  /** @param {Entry} entry */
  function stat({ bytes, directory }) {
    const zeroes = "dev ino nlink uid gid rdev blksize blocks atimeMs mtimeMs ctimeMs".split(" ").map((name) => [name, 0]);
    return { ...Object.fromEntries(zeroes), mode: directory ? 0o40700 : 0o100600, size: bytes.length, isDirectory: () => !!directory };
  }

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const calls = {
    open(path, flags) {
      if (flags & (O_WRONLY | O_RDWR | O_CREAT)) writable(path);
      if (flags & O_CREAT) entries.set(path, { bytes: new Uint8Array() });
      return open.push({ entry: find(path), at: 0 }) - 1;
    },
    close() {},
    fsync() {},
    fstat: (fd) => stat(open[fd].entry),
    stat: (path) => stat(find(path)),
    lstat: (path) => stat(find(path)),
    readdir: (path) => find(path).names ?? [...entries.keys()].filter((name) => name.startsWith(path + "/")).map((name) => name.slice(path.length + 1)),
    unlink: (path) => entries.delete(writable(path)),
    rename(from, to) {
      entries.set(writable(to), find(writable(from)));
      entries.delete(from);
    },
    read(fd, buffer, offset, length, position) {
      if (open[fd].entry.directory) throw failure("EISDIR");
      const from = position ?? open[fd].at;
      const bytes = open[fd].entry.bytes.subarray(from, from + length);
      buffer.set(bytes, offset);
      if (position === null) open[fd].at += bytes.length;
      return bytes.length;
    },
    write(fd, buffer, _offset, _length, position) {
      if (fd < 3) {
        print(buffer.slice());
        return buffer.length;
      }
      const { entry } = open[fd];
      const from = position ?? open[fd].at;
      const grown = new Uint8Array(Math.max(entry.bytes.length, from + buffer.length));
      grown.set(entry.bytes);
      grown.set(buffer, from);
      entry.bytes = grown;
      if (position === null) open[fd].at += buffer.length;
      return buffer.length;
    },
  };

  /** @param {string} name */
  const withCallback = (name) => (/** @type {unknown[]} */ ...args) => {
    const callback = /** @type {Callback} */ (args.pop());
    if (!calls[name]) return callback({ code: "ENOSYS" });
    let result;
    try {
      result = calls[name](...args);
    } catch (error) {
      return callback(error);
    }
    callback(null, result);
  };

  const constants = { O_WRONLY, O_RDWR, O_CREAT, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
  return {
    fs: new Proxy({ constants, writeSync: calls.write }, { get: (known, name) => Reflect.get(known, name) ?? withCallback(String(name)) }),
    contents: (/** @type {string} */ path) => entries.get(path)?.bytes ?? new Uint8Array(),
  };
}
