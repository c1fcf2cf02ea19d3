// Keeps each open file stored, in place of JupyterLab's autosave, which pauses for ten
// times as long as its last save took, and settles a clash by dropping one version.

import { forAnotherDay, textOf, wholeOf, withLinesJoined } from "./notebook.js";
import { addAs, answer, freePath, keyOf, storedFile, withFiles } from "./store.js";

const SAVE_AFTER_MS = 500;
const LOOK_AGAIN_MS = 2000;
export const STUCK_MS = 10_000;

/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/** This tab changes its stored files one at a time. @template T @param {() => Promise<T>} work */
export function inTurn(work) {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

/** @typedef {{ changed: () => void, stored: () => void, parted: (from: string, to: string) => void }} Listener */

export class Saver {
  /** How the stored file stood to this tab's, at the last look. @type {"saved" | "behind" | "gone"} */
  standing = "saved";
  /** Why the last look failed. @type {unknown} */
  error = null;
  #changes = 0; // to the model
  #changesSeen = 0; // by the last look that succeeded
  #text = ""; // of the file as this tab last read or wrote it
  #whole = "";
  #wasStored = false; // an untouched lesson is the site's file, and is not
  #timer = 0;
  #askedAt = Infinity;

  /** @param {any} context A file that has been read @param {any} contents @param {Listener} listener */
  constructor(context, contents, listener) {
    this.context = context;
    this.contents = contents;
    this.listener = listener;
    if (context.model.dirty) this.#changes += 1;
    else this.#takeAsRead();
    context.save = () => this.save();
    const revert = context.revert.bind(context);
    context.revert = () => inTurn(() => revert().then(() => this.#takeAsRead())).then(context.save);
    const { ydoc, ystate } = context.model.sharedModel;
    ydoc.on("afterTransaction", (/** @type {any} */ { changed }) => {
      if ([...changed.keys()].some((part) => part !== ystate)) this.#onChange();
    });
    const look = () => void this.save().catch(() => {});
    const watch = setInterval(() => document.hidden || this.#askedAt < Infinity || look(), LOOK_AGAIN_MS);
    document.addEventListener("visibilitychange", look);
    context.disposed.connect(() => {
      clearInterval(watch);
      document.removeEventListener("visibilitychange", look);
    });
    look();
  }

  /** @returns {"saved" | "saving" | "behind" | "gone" | "stuck" | "failed"} */
  get state() {
    if (this.error) return "failed";
    if (this.#changes === this.#changesSeen) return this.standing;
    if (performance.now() - this.#askedAt > STUCK_MS) return "stuck";
    return this.standing === "saved" ? "saving" : this.standing;
  }

  /** The file as it is on the screen. */
  file() {
    return forAnotherDay(this.context._createSaveOptions());
  }

  /** Ends when no edit is left to store. @param {boolean} [evenUnchanged] */
  save(evenUnchanged = false) {
    this.#askedAt = Math.min(this.#askedAt, performance.now());
    return inTurn(async () => {
      try {
        if (!this.context.isDisposed) await this.#store(evenUnchanged);
        this.error = null;
      } catch (error) {
        this.error = error;
        throw error;
      } finally {
        this.#askedAt = Infinity;
        this.listener.changed();
      }
    });
  }

  get hasChanges() {
    return this.#changes !== this.#changesSeen;
  }

  #takeAsRead() {
    const file = this.file();
    [this.#text, this.#whole, this.#wasStored] = [textOf(file), wholeOf(file), false];
  }

  #onChange() {
    this.#changes += 1;
    this.listener.changed();
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.save().catch(() => {}); // the bar shows it
    }, SAVE_AFTER_MS);
  }

  /** @param {boolean} evenUnchanged */
  async #store(evenUnchanged) {
    const { context } = this;
    const changes = this.#changes;
    const file = this.hasChanges || evenUnchanged ? this.file() : null;
    const [text, whole] = file ? [textOf(file), wholeOf(file)] : [this.#text, this.#whole];
    const { path, contentsModel: known } = context;
    const record = evenUnchanged || whole !== this.#whole ? asRecord(file, known) : null;

    /** @type {Saver["standing"]} */
    let standing = await withFiles(record ? "readwrite" : "readonly", async (files) => {
      const stored = await answer(files.get(keyOf(path)));
      if (!stored && this.#wasStored) return "gone";
      this.#wasStored = Boolean(stored);
      // A tab that has only run cells has written nothing that needs keeping.
      const isOthers = stored && stored.last_modified !== known.last_modified;
      if (isOthers && ![this.#text, text].includes(textOf(stored))) return "behind";
      if (record) await answer(files.put(record, keyOf(path)));
      return "saved";
    });
    if (standing !== "saved" && record && (evenUnchanged || text !== this.#text)) {
      const own = await freePath(this.contents, path, "tab");
      await withFiles("readwrite", (files) => addAs(files, record, own));
      if (!context.isDisposed) context._updatePath(own);
      this.listener.parted(path, own);
      standing = "saved";
    }
    if (context.isDisposed) return;
    if (standing === "saved" && record) {
      [this.#text, this.#whole, this.#wasStored] = [text, whole, true];
      context._updateContentsModel({ ...context.contentsModel, last_modified: record.last_modified });
      this.listener.stored();
    }
    // Outputs that were held back are stored if the other version is undone.
    if (this.standing !== "saved" && standing === "saved" && !file) this.#onChange();
    this.standing = standing;
    this.#changesSeen = changes;
    if (!this.hasChanges) context.model.dirty = false;
  }
}

/** As JupyterLite stores a file. @param {any} file @param {any} known What was stored before */
function asRecord({ format, content }, { name, path, type, mimetype, created, last_modified }) {
  const size = new Blob([format === "json" ? JSON.stringify(content) : content]).size;
  const now = new Date(Math.max(Date.now(), Date.parse(last_modified) + 1 || 0)).toISOString();
  return { name, path, type, mimetype, created, format, content, size, writable: true, last_modified: now };
}

/**
 * Gives every file that is opened for editing a Saver.
 * @param {any} app
 * @param {Listener} listener
 * @returns {Map<any, Saver>} By the file's context
 */
export function saveOpenFiles(app, listener) {
  const { contents } = app.serviceManager;
  const savers = new Map();
  const createNew = (/** @type {any} */ widget, /** @type {any} */ context) => {
    if (context && !context.isReady) closeIfUnreadable(widget, context);
    context?.ready.then(() => {
      if (savers.has(context) || context.isDisposed) return;
      savers.set(context, new Saver(context, contents, listener));
      context.disposed.connect(() => savers.delete(context));
    });
  };
  for (const kind of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(kind, { createNew });
  for (const open of app.shell.widgets("main")) if (open.content?.model?.sharedModel || open.content?.editor) createNew(open, open.context);
  guardContents(contents);
  return savers;
}

/** JupyterLab would first offer to save the empty file. @param {any} widget @param {any} context */
function closeIfUnreadable(widget, context) {
  const initialize = context.initialize.bind(context);
  context.initialize = (/** @type {boolean} */ isNew) =>
    initialize(isNew).catch((/** @type {unknown} */ error) => {
      widget.dispose();
      throw error;
    });
}

/** The other ways in which JupyterLab reads and writes. @param {any} contents */
function guardContents(contents) {
  const [get, save, rename, createCheckpoint] = ["get", "save", "rename", "createCheckpoint"].map((name) =>
    contents[name].bind(contents),
  );
  contents.get = async (/** @type {string} */ path, /** @type {any} */ options) => {
    const file = await get(path, options);
    return path.endsWith(".ipynb") ? withLinesJoined(file) : file;
  };
  contents.save = (/** @type {string} */ path, /** @type {any} */ file) => save(path, forAnotherDay(file));
  // JupyterLite would replace a notebook without a word. This answer makes JupyterLab ask.
  contents.rename = (/** @type {string} */ from, /** @type {string} */ to) =>
    inTurn(async () => {
      if (!to.endsWith(".ipynb") || !(await storedFile(to))) return rename(from, to);
      throw Object.assign(new Error(`${to} already exists.`), { response: { status: 409 } });
    });
  // A file's first opening makes one, and would fail with it when the storage is full.
  contents.createCheckpoint = (/** @type {string} */ path) => createCheckpoint(path).catch(() => {});
}
