// Python reaches the student's files, and input(), through JupyterLite's service worker.
//
// JupyterLite looks just once, when it makes a kernel, whether that worker is registered.
// If it is not yet, that Python never sees the files. So the first kernel waits for it.

const MANAGER = "@jupyterlite/application-extension:service-worker-manager";
const WORKER = new URL("../service-worker.js?enableCache=false", location.href).href; // as JupyterLite has it
const MOST_WAIT_MS = 20_000; // then Python starts without the files
const NO_FILES = "Python cannot read the files in the file list";

/** @param {any} app @param {(text: string) => void} warn */
export function letPythonReachFiles(app, warn) {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return warn(`${NO_FILES}. That needs an https address, and a browser that allows service workers.`);
  // On a second visit, JupyterLite would unregister every worker on this host, even those
  // of other sites. There is no need, since the browser replaces a worker that has changed.
  serviceWorker.getRegistrations = async () => [];

  const client = app.serviceManager.kernels._kernelAPIClient;
  const startNew = client.startNew.bind(client);
  /** @type {Promise<void> | undefined} */
  let waited;
  client.startNew = async (/** @type {unknown} */ options) => {
    await (waited ??= waitUntilServed());
    // To be registered is not enough: the worker must serve this page.
    const manager = app.pluginRegistry._plugins.get(MANAGER).service;
    Object.defineProperty(manager, "enabled", { value: isServed(), configurable: true });
    if (!isServed()) warn(`${NO_FILES}. If a cell needs one of them, reload this page to try again.`);
    return startNew(options);
  };
}

const isServed = () => navigator.serviceWorker.controller?.scriptURL === WORKER;

async function waitUntilServed() {
  if (isServed()) return;
  await new Promise((done) => {
    navigator.serviceWorker.addEventListener("controllerchange", () => isServed() && done(null));
    askToBeServed().catch(done); // the browser refuses
    setTimeout(done, MOST_WAIT_MS);
  });
}

/** A new worker claims the page by itself, but after a hard reload there is no new one. */
async function askToBeServed() {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.getRegistration();
  if (registration?.active?.scriptURL === WORKER) {
    registration.active.postMessage("claim");
    registration.update().catch(console.warn); // the worker of an older site does not answer
  } else {
    await serviceWorker.register(WORKER); // JupyterLite does not, if the host has a worker of its own
  }
}
