// A user's file in the forms that the page keeps and sends.

/** Ample for any maze that can be printed, and small enough to send with every preview. */
const LONGEST_PICTURE_SIDE = 600;

/** @typedef {{name: string, url: string, width: number, height: number}} Picture */

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function dataUrlOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} dataUrl
 * @returns {Blob}
 */
export function blobOf(dataUrl) {
  const bytes = atob(dataUrl.split(";base64,")[1] ?? "");
  return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
}

/**
 * A picture in any format that the browser shows, as a PNG that is small enough to send.
 * @param {File} file
 * @returns {Promise<Picture | null>} Null if the file is no such picture.
 */
export async function pictureIn(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_PICTURE_SIDE / Math.max(image.width, image.height));
    const scaled = (side) => Math.max(1, Math.round(side * scale));
    const [width, height] = [image.width, image.height].map(scaled);
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    return { name: file.name, url: canvas.toDataURL(), width, height };
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * Text has zero bytes only as halves of UTF-16.
 * @param {File} file
 * @returns {Promise<string | null>} A UTF-8 or UTF-16 file's text, or null.
 */
export async function textIn(file) {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isLittle = bytes[0] === 0xff || bytes[1] === 0;
    const isBig = bytes[0] === 0xfe || bytes[0] === 0;
    const encoding = isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8";
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}
