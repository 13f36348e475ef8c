/** Whether the player is at this page, has stepped away from it, or has closed it. */

/**
 * @param {object} listener
 * @param {(on: boolean) => void} listener.background Whether the seat should wait for a long absence.
 * @param {() => void} listener.left The page is closed, or frozen in the back/forward cache. A frozen
 *   page would keep its connection, and seem to be still playing.
 * @param {() => void} listener.returned It is back from that cache.
 * @returns {AbortController} Ends the calls.
 */
export function followPresence({ background, left, returned }) {
  const controller = new AbortController();
  const options = { signal: controller.signal };
  /** Whether the tab is going to another page, from which it may well come back. */
  let isNavigating = false;
  const noteNavigation = () => background((isNavigating = true));

  // Not every browser has `pageswap`, so the masthead's links are watched as well.
  addEventListener("pageswap", noteNavigation, options);
  for (const link of document.querySelectorAll("nav a")) {
    /** @param {Event} event */
    const onClick = (event) => {
      const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
      if (!ctrlKey && !metaKey && !shiftKey) noteNavigation();
    };
    link.addEventListener("click", onClick, options);
  }
  document.addEventListener("visibilitychange", () => background(document.hidden), options);

  /** @param {PageTransitionEvent} event */
  const onHide = ({ persisted }) => {
    // A page that is closing has turned hidden too, but must not hold its seat for long.
    background(persisted || isNavigating);
    isNavigating = false;
    left();
  };
  addEventListener("pagehide", onHide, options);
  addEventListener("pageshow", ({ persisted }) => persisted && returned(), options);
  return controller;
}
