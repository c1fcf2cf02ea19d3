// All of a student's work as one zip file, and back again.

import { bytesOf, saveAs } from "./copies.js";
import { textOf } from "./notebook.js";
import { STUCK_MS, inTurn } from "./saver.js";
import { addAs, answer, keyOf, siteFile, withFiles } from "./store.js";
import { unzip, zip } from "./zip.js";

/** @typedef {import("./saver.js").Saver} Saver */
/** @typedef {import("./zip.js").Entry} Entry */

const MOST_BYTES = 100_000_000;
const NOT_WORK = /(^|\/)(\.|__MACOSX\/|__pycache__\/)/;
// JupyterLite decodes a path before it looks for it, and cannot find these.
const BAD_PATH = /^\/|\/\/|[\\%]/;

const files = (/** @type {number} */ count) => `${count} ${count === 1 ? "file" : "files"}`;

/** @template T @param {Promise<T>} work @returns {Promise<T | undefined>} Nothing, if it fails or hangs */
const ifItAnswers = (work) => Promise.race([work.catch(() => undefined), new Promise((done) => setTimeout(done, STUCK_MS))]);

/** @param {Saver[]} savers @returns {Promise<string>} What to tell the student */
export async function downloadAll(savers) {
  const saved = Promise.allSettled(savers.map((saver) => saver.save()));
  const stored = await ifItAnswers(saved.then(() => withFiles("readonly", (store) => answer(store.getAll()))));
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const file of stored ?? []) {
    if (file.type === "directory" || NOT_WORK.test(file.path)) continue;
    entries.set(file.path, { name: file.path, data: bytesOf(file), date: new Date(file.last_modified) });
  }
  for (const saver of savers) {
    if (stored && ["saved", "behind"].includes(saver.state)) continue;
    const name = saver.context.path; // what the storage did not take comes from the screen
    entries.set(name, { name, data: bytesOf(saver.file()), date: new Date() });
  }
  if (!entries.size) return "There is nothing to download yet: you have not changed or run anything.";
  const today = new Date().toLocaleDateString("sv"); // which writes 2030-01-31
  saveAs(await zip([...entries.values()]), `course-work-${today}.zip`);
  return stored ? "" : "This browser's storage could not be read, so the zip holds only the files that are open.";
}

/**
 * Nothing that a student wrote is lost: of two versions, the older is kept under another name.
 * @param {File} chosen A zip, or one file such as a notebook
 * @param {Saver[]} savers
 * @returns {Promise<string>} What to tell the student
 */
export async function restore(chosen, savers) {
  const entries = (await entriesOf(chosen)).filter(({ name }) => !NOT_WORK.test(name));
  const bad = entries.find(({ name }) => BAD_PATH.test(name));
  if (bad) throw new Error(`The name ${bad.name} cannot be used here.`);
  if (!entries.length) throw new Error("It holds no files.");
  const records = entries.map(asRecord);
  const originals = await Promise.all(records.map(({ path }) => originalText(path)));
  await Promise.all(savers.map((saver) => saver.save()));

  const outcomes = await inTurn(() =>
    withFiles("readwrite", async (store) => {
      const found = [];
      for (const [index, record] of records.entries()) found.push(await bringIn(store, record, originals[index]));
      return found;
    }),
  );
  for (const saver of savers) {
    const isReplaced = outcomes.some(({ written }) => written === saver.context.path);
    if (isReplaced && !saver.hasChanges && !saver.context.isDisposed) await saver.context.revert();
  }
  const count = outcomes.filter(({ written }) => written).length;
  const older = outcomes.flatMap((outcome) => outcome.older ?? []);
  if (!count) return `You already have everything in ${chosen.name}.`;
  const both = older.length ? ` Where there were two versions, the older one is kept too: ${older.join(", ")}.` : "";
  return `Restored ${files(count)} from ${chosen.name}.${both}`;
}

/** @param {File} file @returns {Promise<Entry[]>} */
async function entriesOf(file) {
  if (file.size > MOST_BYTES) throw new Error("It is too large.");
  const data = await file.arrayBuffer();
  if (/\.zip$/i.test(file.name)) return unzip(data, { mostBytes: MOST_BYTES });
  return [{ name: file.name, data: new Uint8Array(data), date: new Date(file.lastModified) }];
}

/**
 * @param {IDBObjectStore} store
 * @param {any} record
 * @param {string | undefined} original What the site's own file of this name says
 * @returns {Promise<{ written?: string, older?: string }>} Paths
 */
async function bringIn(store, record, original) {
  const { path } = record;
  await makeFolders(store, record);
  const here = await answer(store.get(keyOf(path)));
  const text = writtenIn(record);
  if (here && writtenIn(here) === text) return {};
  // A lesson that has only been run holds nothing of the student's.
  if (!here || writtenIn(here) === original) {
    await answer(store.put(record, keyOf(path)));
    return { written: path };
  }
  if (text === original) return {};
  const [, stem, ending = ""] = path.match(/^(.+?)(\.[^./]*)?$/s);
  let older;
  for (let number = 1; ; number += 1) {
    older = `${stem}_older_${number}${ending}`;
    const taken = await answer(store.get(keyOf(older)));
    if (!taken) break;
    if (writtenIn(taken) === text) return {}; // from an earlier Restore
  }
  if (here.type === "directory" || Date.parse(here.last_modified) >= Date.parse(record.last_modified)) {
    await addAs(store, record, older);
    return { written: older, older };
  }
  await addAs(store, here, older);
  await answer(store.put(record, keyOf(path)));
  return { written: path, older };
}

/** @param {IDBObjectStore} store @param {any} record */
async function makeFolders(store, record) {
  const names = record.path.split("/");
  for (let depth = 1; depth < names.length; depth += 1) {
    const path = names.slice(0, depth).join("/");
    if (await answer(store.get(keyOf(path)))) continue;
    await addAs(store, { ...record, type: "directory", format: "json", mimetype: "", content: null, size: 0 }, path);
  }
}

/** As JupyterLite stores a file. @param {Entry} entry */
function asRecord({ name: path, data, date }) {
  const time = new Date(Math.min(date.getTime(), Date.now())).toISOString();
  const about = { path, name: path.split("/").pop(), size: data.length, writable: true, created: time, last_modified: time };
  const notebook = asNotebook(path, data);
  if (notebook) return { ...about, type: "notebook", format: "json", mimetype: "application/json", content: notebook };
  return { ...about, type: "file", format: "base64", mimetype: "application/octet-stream", content: btoa(asLetters(data)) };
}

/** @param {string} path @param {Uint8Array} data */
function asNotebook(path, data) {
  if (!path.endsWith(".ipynb")) return null;
  try {
    const notebook = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(data));
    return Array.isArray(notebook.cells) ? notebook : null;
  } catch {
    return null;
  }
}

/** One letter for each byte. @param {Uint8Array} data */
const asLetters = (data) => Array.from(data, (byte) => String.fromCharCode(byte)).join("");

/** The same for two files in which the same is written, whatever has been run. @param {string} path @param {Uint8Array} data */
function writing(path, data) {
  const content = asNotebook(path, data);
  return content ? textOf({ content }) : asLetters(data);
}

const writtenIn = (/** @type {any} */ file) => writing(file.path, bytesOf(file));

/** @param {string} path */
async function originalText(path) {
  const reply = await fetch(siteFile(path)).catch(() => null);
  return reply?.ok ? writing(path, new Uint8Array(await reply.arrayBuffer())) : undefined;
}
