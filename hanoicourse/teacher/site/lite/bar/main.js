// The bar above JupyterLite: whether the work is stored, and what Python is doing.

import { downloadAll, restore } from "./backup.js";
import { download, freshCopy } from "./copies.js";
import { letPythonReachFiles } from "./drive.js";
import { refuseOtherEncodings } from "./encodings.js";
import { typesetOnlyFormulas } from "./formulas.js";
import { stop, watchKernels, whyNoPython } from "./kernels.js";
import { fitNarrowScreen } from "./phone.js";
import { saveOpenFiles } from "./saver.js";
import { isKept, storedFile } from "./store.js";
import { part, say, showNotes } from "./view.js";

/** @typedef {import("./saver.js").Saver} Saver */
/** @typedef {import("./kernels.js").Python} Python */
/** @typedef {import("./view.js").Note} Note */

const LOOK_MS = 250;
const OFFER_STOP_MS = 4000;
const FAIR_START_MS = 90_000;
const SAVED = "Your work is saved in this browser only.";
const SAVED_FOR_NOW = "Your work is saved, but this browser may delete it.";
const USE_A_COMPUTER = "On a phone or a tablet it may never start, so use a computer. On a computer, wait a little, or reload.";

/** @type {any} */
let app;
/** @type {Map<any, Saver>} */
let savers = new Map();
/** @type {Map<string, Python>} */
let pythons = new Map();
/** What has happened, by its kind, until the student has read it. @type {Map<string, string>} */
const news = new Map();
const otherTabs = new BroadcastChannel(new URL("..", location.href).pathname);
let restored = false;
let notFetched = "";
let refused = false;
let willBeKept = false;
let hasAskedToKeep = false;

/** @param {string} kind @param {string} text */
function tell(kind, text) {
  if (text) news.set(kind, text);
  app?.commands.execute("filebrowser:refresh").catch(() => {});
  show();
}

/** @param {any} panel */
const pythonOf = (panel) => pythons.get(panel?.sessionContext?.session?.kernel?.id);

/** @param {Saver} saver @returns {Note[]} */
function notesOn(saver) {
  const { path } = saver.context;
  /** @param {string} cause */
  const unsaved = (cause) => [
    {
      text: `${path} is NOT saved: ${cause}. Download it before you leave this page.`,
      loud: true,
      button: "Download it",
      press: () => download(saver),
    },
  ];
  switch (saver.state) {
    case "failed": {
      const isFull = /** @type {any} */ (saver.error).name === "QuotaExceededError";
      return unsaved(isFull ? "this browser's storage is full" : "this browser refuses to store it");
    }
    case "stuck":
      return unsaved("this browser's storage does not answer");
    case "behind": {
      const text = `${path} has been changed elsewhere. If you edit it here too, both versions are kept.`;
      return [{ text, button: "Show the newer one", press: () => saver.context.revert() }];
    }
    case "gone": {
      const text = `${path} has been moved or deleted, perhaps in another tab. What you see is not saved under that name.`;
      return [{ text, loud: true, button: "Keep what I see", press: () => saver.save(true).catch(() => {}) }];
    }
    default:
      return [];
  }
}

/** @returns {Note[]} */
function showWork() {
  const states = [...savers.values()].map((saver) => saver.state);
  const all = (/** @type {string[]} */ ...allowed) => states.every((state) => allowed.includes(state));
  if (!states.length) say("work", "");
  else if (all("saved")) say("work", willBeKept ? SAVED : SAVED_FOR_NOW);
  else say("work", all("saved", "saving") ? "Saving…" : "Not saved here.");
  part("download").disabled = part("fresh").disabled = !savers.has(app?.shell.currentWidget?.context);
  part("run-cell").disabled = part("run-all").disabled = !app?.shell.currentWidget?.content?.widgets;
  part("download-all").disabled = part("restore").disabled = !restored;
  if (!refused || states.length) return [...savers.values()].flatMap(notesOn);
  const advice = "Allow this site to store data, or leave private browsing, and reload.";
  return [{ text: `This browser refuses to store your work, so no lesson can be opened. ${advice}`, loud: true }];
}

/** @returns {Note[]} */
function showLoading() {
  const panel = app?.shell.currentWidget;
  const { state, since = 0 } = pythonOf(panel) ?? {};
  const isStarting = state ? state === "starting" : panel?.sessionContext?.kernelDisplayStatus === "initializing";
  part("loading").querySelector("progress").value = restored ? 2 : app ? 1 : 0.3;
  if (!restored) say("loading", app ? "Opening the lesson…" : "Fetching Jupyter…");
  else if (state === "failed") say("loading", notFetched || "Python could not start.");
  else say("loading", isStarting ? notFetched || "Starting Python; read on meanwhile." : "");
  if (notFetched || refused) return [];
  if (state === "failed") return [{ text: "Python could not start. Reload to try again. On a phone or a tablet, use a computer." }];
  const isLate = (!restored || state === "starting") && performance.now() - since > FAIR_START_MS;
  return isLate ? [{ text: `Python has still not started. ${USE_A_COMPUTER}` }] : [];
}

function showRunning() {
  const current = app?.shell.currentWidget;
  const panels = app ? [current, ...app.shell.widgets("main")] : [];
  const busyFor = (/** @type {Python | undefined} */ python) => (python?.state === "busy" ? performance.now() - python.since : 0);
  const panel = panels.find((open) => busyFor(pythonOf(open)) > OFFER_STOP_MS);
  const python = pythonOf(panel);
  if (!python) return say("running", "");
  const where = panel === current ? "" : ` in ${panel.title.label}`;
  const seconds = Math.floor(busyFor(python) / 1000);
  const doing = panel.sessionContext.pendingInput ? "is waiting for you to type" : `has been running for ${seconds} s`;
  say("running", `Python ${doing}${where}.`);
  part("stop").onclick = () => tell("stop", stop(app, panel, python));
}

const pathInAddress = () => new URL(location.href).searchParams.get("path");

/** So that a reload or a bookmark opens this file. @param {string | null | undefined} path */
function keepInAddress(path) {
  if (!path || pathInAddress() === path) return;
  const address = new URL(location.href);
  address.searchParams.set("path", path);
  history.replaceState(history.state, "", address);
}

// JupyterLite takes the file out of the address when it opens or renames one. It goes back
// at once, since a reload before the bar's next look would open nothing.
const pushState = history.pushState.bind(history);
history.pushState = (...given) => {
  const before = pathInAddress();
  pushState(...given);
  const hasAFile = app && [...app.shell.widgets("main")].some((panel) => panel.context);
  if (hasAFile) keepInAddress(app.shell.currentWidget?.context?.path ?? before);
};

function show() {
  const unread = [...news].map(([kind, text]) => ({ text, button: "OK", press: () => news.delete(kind) && show() }));
  showNotes([...showWork(), ...showLoading(), ...unread]);
  showRunning();
  if (restored) keepInAddress(app.shell.currentWidget?.context?.path);
}

/** @param {string} from @param {string} to */
function parted(from, to) {
  tell(to, `${from} was changed elsewhere, so your work here is now saved as ${to}. Nothing was overwritten.`);
  otherTabs.postMessage({ from, to });
}

otherTabs.onmessage = ({ data: { from, to } }) => {
  if ([...savers.keys()].some((context) => context.path === from)) {
    tell(to, `${from} was also edited in another tab. That version is in the file list, as ${to}.`);
  }
};

/** Once there is work to keep, since a browser may ask the student. */
function askToKeep() {
  if (hasAskedToKeep) return;
  hasAskedToKeep = true;
  isKept(true).then((kept) => (willBeKept = kept));
}

/** Tells how it went. @param {string} kind @param {Promise<string>} work @param {string} ifItFails */
function tellOutcome(kind, work, ifItFails) {
  work.catch((error) => `${ifItFails} ${error.message || error.name}`).then((text) => tell(kind, text));
}

function connectButtons() {
  const current = () => /** @type {Saver} */ (savers.get(app.shell.currentWidget.context));
  const chosen = part("chosen");
  /** @param {string} command */
  const run = (command) => {
    app.shell.activateById(app.shell.currentWidget.id); // the keys go on in the notebook
    app.commands.execute(command).catch(() => {}); // a cell shows its own error
  };
  part("run-cell").onclick = () => run("notebook:run-cell-and-select-next");
  part("run-all").onclick = () => {
    const notebook = app.shell.currentWidget.content;
    const place = notebook.activeCellIndex;
    run("notebook:run-all-cells");
    // JupyterLab goes to the last cell, and the student would have to find the way back.
    setTimeout(() => {
      notebook.activeCellIndex = place;
      notebook.scrollToItem(place).catch(() => {});
    });
  };
  part("download").onclick = () => download(current());
  part("download-all").onclick = () => tellOutcome("download", downloadAll([...savers.values()]), "Nothing was downloaded. The browser said:");
  part("fresh").onclick = () =>
    tellOutcome("fresh", freshCopy(app, current()), "No fresh copy was made, and your work is as it was. The browser said:");
  // From the middle of a lesson, Tab would first pass every view's controls.
  const toOrFromTheBar = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "F8") return;
    event.stopPropagation(); // a notebook takes the focus back at any key that it hears
    if (!part("bar").contains(document.activeElement)) part("download-all").focus();
    else app.shell.currentWidget?.activate();
  };
  addEventListener("keydown", toOrFromTheBar, { capture: true });
  part("restore").onclick = () => chosen.click();
  chosen.onchange = () => {
    const [file] = chosen.files;
    chosen.value = ""; // so that the same file can be chosen again
    if (!file) return;
    tellOutcome("restore", restore(file, [...savers.values()]), `${file.name} could not be restored, and your work is as it was.`);
    askToKeep();
  };
}

/** @param {any} jupyter */
function start(jupyter) {
  app = jupyter;
  refuseOtherEncodings(app.serviceManager.contents);
  savers = saveOpenFiles(app, { changed: show, stored: askToKeep, parted });
  letPythonReachFiles(app, (text) => news.set("files", text));
  pythons = watchKernels(app);
  connectButtons();
  fitNarrowScreen(app);
  typesetOnlyFormulas(app);
  whyNoPython().then((text) => (notFetched = text));
  app.restored.then(() => (restored = true));
}

// The page sets this just before JupyterLab starts, so nothing has been opened yet.
new Promise((resolve) => {
  let value = Reflect.get(window, "jupyterapp");
  if (value) return resolve(value);
  const set = (/** @type {any} */ given) => resolve((value = given));
  Object.defineProperty(window, "jupyterapp", { get: () => value, set });
}).then(start);
isKept(false).then((kept) => (willBeKept ||= kept));
storedFile("").catch(() => (refused = true));
setInterval(show, LOOK_MS);
