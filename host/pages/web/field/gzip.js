/** Gzip, by the browser's own streams. */

/** The most that the page reads, before and after decompression. */
const MAX_MIB = 64;

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function gzip(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {number} length */
function checkLength(length) {
  if (length > MAX_MIB * 2 ** 20) throw new Error(`the page takes files of up to ${MAX_MIB} MiB`);
}

/** @param {Blob} file */
async function decompress(file) {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let length = 0; ;) {
    const { done, value } = await reader.read().catch(() => {
      throw new Error("its compressed data is damaged or cut short");
    });
    if (done) return new Blob(chunks);
    checkLength((length += value.length));
    chunks.push(value);
  }
}

/**
 * Unlike `Blob.text`, this heeds a byte order mark.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/**
 * A file's text as UTF-8, decompressed if it is gzipped.
 * @param {Blob} file
 */
export async function unpack(file) {
  if (file.size === 0) throw new Error("it is empty");
  checkLength(file.size);
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzipped = first === 0x1f && second === 0x8b;
  return new TextEncoder().encode(await readText(isGzipped ? await decompress(file) : file));
}
