/** Starts the pages' workers. */

/** The Content-Security-Policy wants each script's address vouched for. These are all constants. */
const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("workers", {
  createScriptURL: String,
});

/**
 * @param {string} path From the page.
 * @returns {string}
 */
const vouch = (path) => policy?.createScriptURL(path) ?? path;

/**
 * @param {string} folder
 * @param {string} [name] The worker reads it as `self.name`.
 */
export const startWorker = (folder, name) =>
  new Worker(vouch(`assets/${folder}/worker.js`), { type: "module", name });

/** Keeps the pages for use offline. Browsers allow that only over HTTPS and on localhost. */
export function keepOffline() {
  navigator.serviceWorker?.register(vouch("service-worker.js")).catch(() => {
    // Refused, as in some private windows: the pages then need the network.
  });
}
