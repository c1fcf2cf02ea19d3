// JupyterLite reads all text as UTF-8. In another encoding each å would become a question
// mark, and the first edit would store that. So such a file is refused, as by a Jupyter server.

import { bytesOf } from "./copies.js";

const MAY_BE_MISREAD = /\uFFFD|\\u0000/; // as JSON has them

/** @param {Uint8Array} bytes */
function isUtf8(bytes) {
  try {
    return !new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0"); // UTF-16 is full of these
  } catch {
    return false;
  }
}

/** @param {any} contents JupyterLab's contents manager */
export function refuseOtherEncodings(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (/** @type {string} */ path, /** @type {any} */ options) => {
    const file = await get(path, options);
    const isDecoded = ["text", "json"].includes(options?.format);
    if (!isDecoded || !MAY_BE_MISREAD.test(JSON.stringify(file.content))) return file;
    const stored = await get(path, { content: true });
    if (stored.format !== "base64" || isUtf8(bytesOf(stored))) return file;
    throw new Error(`${file.name} is not saved as UTF-8, so the editor would damage it. The file is unchanged.`);
  };
}
