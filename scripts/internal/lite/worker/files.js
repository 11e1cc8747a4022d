/* exported fileSystem */

/** A file in memory. */
class MemoryFile {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.buffer = bytes;
    this.size = bytes.length;
  }

  /** @param {number} size */
  resize(size) {
    if (size > this.buffer.length) {
      const larger = new Uint8Array(Math.max(size, 2 * this.buffer.length));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer.fill(0, size, this.size);
    this.size = size;
  }

  bytes() {
    return this.buffer.subarray(0, this.size);
  }

  stat() {
    const unused = { dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0 };
    return { ...unused, mode: 0o100644, size: this.size, isDirectory: () => false };
  }
}

/**
 * Gives Go a file system without folders, as the part of Node.js's "fs" that it calls.
 * The other calls stay as wasm_exec.js has them, and fail.
 * @param {Job["files"]} given
 * @param {(descriptor: number, bytes: Uint8Array) => void} print takes what is written to 1 and 2
 * @returns {(path: string) => MemoryFile | undefined} finds a file
 */
function fileSystem(given, print) {
  const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
  /** @type {Map<string, MemoryFile | Job["files"][string]>} */
  const files = new Map(Object.entries(given));
  const empty = () => new MemoryFile(new Uint8Array());
  /** Standard input, output and error come first. */
  const open = [0, 1, 2].map(() => ({ file: empty(), position: 0 }));

  /** @param {string} path */
  function find(path) {
    let file = files.get(path);
    if (typeof file === "string") file = new TextEncoder().encode(file);
    if (file instanceof Uint8Array) files.set(path, (file = new MemoryFile(file)));
    return file;
  }

  /** @param {string} path */
  function existing(path) {
    const file = find(path);
    if (!file) throw Object.assign(new Error(path), { code: "ENOENT" });
    return file;
  }

  /** @typedef {(descriptor: number, bytes: Uint8Array, offset: number, length: number, position: number | null) => number} Transfer */
  const calls = {
    /** @type {(path: string, flags: number) => number} */
    open(path, flags) {
      if (flags & constants.O_CREAT && (flags & constants.O_TRUNC || !files.has(path))) files.set(path, empty());
      const file = existing(path);
      return open.push({ file, position: flags & constants.O_APPEND ? file.size : 0 }) - 1;
    },
    /** @type {Transfer} */
    read(descriptor, bytes, offset, length, position) {
      const handle = open[descriptor];
      const from = position ?? handle.position;
      const part = handle.file.bytes().subarray(from, from + length);
      bytes.set(part, offset);
      if (position === null) handle.position += part.length;
      return part.length;
    },
    /** @type {Transfer} */
    write(descriptor, bytes, offset, length, position) {
      const part = bytes.subarray(offset, offset + length);
      if (descriptor <= 2) {
        print(descriptor, part);
        return length;
      }
      const handle = open[descriptor];
      const from = position ?? handle.position;
      handle.file.resize(Math.max(handle.file.size, from + length));
      handle.file.buffer.set(part, from);
      if (position === null) handle.position += length;
      return length;
    },
    /** @type {(descriptor: number, size: number) => void} */
    ftruncate: (descriptor, size) => open[descriptor].file.resize(size),
    /** @param {number} descriptor */
    fstat: (descriptor) => open[descriptor].file.stat(),
    /** @param {string} path */
    stat: (path) => existing(path).stat(),
    /** @param {string} path */
    lstat: (path) => existing(path).stat(),
    /** @param {string} path */
    unlink: (path) => files.delete(path),
    close() {},
  };

  const fs = Object.assign(Reflect.get(self, "fs"), { constants, writeSync: print });
  for (const [name, call] of Object.entries(calls)) {
    /** @param {any[]} args end with a callback */
    fs[name] = (...args) => {
      const callback = args.pop();
      let result;
      try {
        result = Reflect.apply(call, null, args);
      } catch (error) {
        // Go panics over an error whose code it does not know.
        return callback(Reflect.get(Object(error), "code") === "ENOENT" ? error : { code: "EIO" });
      }
      callback(null, result);
    };
  }
  Reflect.get(self, "process").cwd = () => "/";
  return find;
}
