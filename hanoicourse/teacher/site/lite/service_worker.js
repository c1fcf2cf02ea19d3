// The build puts this at the top of JupyterLite's service worker. See also bar/drive.js.

// After a hard reload, a page does not use its service worker until that claims it.
self.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data === "claim") event.waitUntil(Reflect.get(self, "clients").claim());
});

// JupyterLite would pass every download through here unchanged, which is needless work.
self.addEventListener("fetch", (/** @type {any} */ event) => {
  if (!event.request.url.includes("/api/")) event.stopImmediatePropagation();
});
