/** What the page's address means to someone else. */

/** Addresses that mean "this computer" to whoever opens them. */
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Whether a link to this page works only on this computer. */
export const isLoopback = LOOPBACK.test(location.hostname);
