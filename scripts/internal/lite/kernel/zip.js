// Writes a zip file, as PKWARE's APPNOTE.TXT lays it out in section 4.3. The browser does the compressing.

const [localHeader, centralHeader, endOfDirectory] = [0x04034b50, 0x02014b50, 0x06054b50];
const [version, namesInUTF8, deflated] = [20, 1 << 11, 8];

// Some unzippers take the names in an archive "made by MS-DOS" for an old code page, whatever its flags say.
const [madeByUnix, plainFile] = [(3 << 8) | version, 0o100644 << 16];

/** @param {{path: string, bytes: Uint8Array<ArrayBuffer>, modified: Date}[]} files */
export async function zip(files) {
  let body = new Blob();
  let directory = new Blob();
  for (const { path, bytes, modified } of files) {
    const name = new TextEncoder().encode(path);
    const packed = await new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
    const facts = [u16(version, namesInUTF8, deflated, ...dosTime(modified)), u32(crc32(bytes), packed.byteLength, bytes.length), u16(name.length, 0)];
    directory = new Blob([directory, u32(centralHeader), u16(madeByUnix), ...facts, u16(0, 0, 0), u32(plainFile, body.size), name]);
    body = new Blob([body, u32(localHeader), ...facts, name, packed]);
  }
  const end = [u32(endOfDirectory), u16(0, 0, files.length, files.length), u32(directory.size, body.size), u16(0)];
  return new Blob([body, directory, ...end], { type: "application/zip" });
}

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** @param {Date} date */
function dosTime(date) {
  return [
    (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1),
    ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate(),
  ];
}

/** @param {number[]} numbers */
function u16(...numbers) {
  return Uint8Array.from(numbers.flatMap((n) => [n, n >>> 8]));
}

/** @param {number[]} numbers */
function u32(...numbers) {
  return u16(...numbers.flatMap((n) => [n, n >>> 16]));
}
