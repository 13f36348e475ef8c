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

/**
 * A file's bytes, decompressed if they are gzipped.
 * @param {Blob} file
 */
export async function unpack(file) {
  if (file.size === 0) throw new Error("it is empty");
  checkLength(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;

  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let length = 0; ;) {
    const { done, value } = await reader.read().catch(() => {
      throw new Error("its compressed data is damaged or cut short");
    });
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    checkLength((length += value.length));
    chunks.push(value);
  }
}
