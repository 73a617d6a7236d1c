// Takes files from the user, and gives files to the user.

import { element } from "./builder-dom.js";

/** The longest side of a portrait, in pixels: enough for a sheet, and small enough for a browser to keep. */
const PORTRAIT_PIXELS = 700;
const JPEG_QUALITY = 0.85;

/**
 * Ask the user for a file. If none is chosen, the promise never ends.
 * @param {string} accept
 * @returns {Promise<File>}
 */
export function chooseFile(accept) {
  const input = /** @type {HTMLInputElement} */ (element("input", { type: "file", accept }));
  return new Promise((resolve) => {
    input.onchange = () => input.files?.[0] && resolve(input.files[0]);
    input.click();
  });
}

/**
 * Return a picture as the data address of a small JPEG, which has nothing that a camera noted.
 * @param {File} file
 */
export async function smallPicture(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(1, PORTRAIT_PIXELS / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(image.width * scale);
  canvas.height = Math.ceil(image.height * scale);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white"; // a JPEG would show what is transparent as black
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", JPEG_QUALITY);
}

/**
 * Have the browser save what is at a data address.
 * @param {string} name
 * @param {string} address
 */
export function download(name, address) {
  element("a", { href: address, download: name }).click();
}
