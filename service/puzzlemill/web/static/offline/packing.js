// Text made small, in only letters, digits, - and _: deflated, and then in base64url.

/** @type {(text: string) => Promise<string>} */
export async function packed(text) {
  const deflated = await through(new CompressionStream("deflate-raw"), text).arrayBuffer();
  return toBase64(new Uint8Array(deflated));
}

/** @type {(written: string) => Promise<string>} It rejects what `packed` did not write. */
export async function unpacked(written) {
  return through(new DecompressionStream("deflate-raw"), fromBase64(written)).text();
}

/** @type {(bytes: Uint8Array) => string} */
export function toBase64(bytes) {
  const standard = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return standard.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(written: string) => Uint8Array} */
export function fromBase64(written) {
  const standard = written.replaceAll("-", "+").replaceAll("_", "/");
  return Uint8Array.from(atob(standard), (byte) => byte.charCodeAt(0));
}

const through = (transform, body) => new Response(new Response(body).body.pipeThrough(transform));
