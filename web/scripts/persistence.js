// Keeps the browser from erasing what `storage.js` has stored, or warns that it will.

/** True in Safari and in every browser on an iPhone or iPad. Chromium's user agent has WebKit too, but also Chrome. */
function isWebKit() {
  const agent = navigator.userAgent;
  return navigator.vendor.startsWith("Apple") || (agent.includes("AppleWebKit/") && !agent.includes("Chrome/"));
}

function isInCrossOriginFrame() {
  return Array.from(location.ancestorOrigins ?? []).some((origin) => origin === "null" || origin !== window.origin);
}

function isStorageForbidden() {
  try {
    return !window.localStorage;
  } catch {
    return true;
  }
}

/**
 * WebKit keeps a cross-origin frame's storage only until the browser quits, though every write seems to succeed.
 * A sandbox, or a browser that blocks third-party cookies, gives a frame no storage at all.
 */
function losesProgressInFrame() {
  return isFramed && (isStorageForbidden() || (isWebKit() && isInCrossOriginFrame()));
}

/** Offers to open the game in a tab of its own, if progress would be lost in this frame. */
function offerOwnTab() {
  if (!losesProgressInFrame()) return;
  const offer = element("own-tab", HTMLElement);
  offer.hidden = false;
  // A frame that was filled by `srcdoc` or from a blob has no address that a tab could open.
  element("open-own-tab", HTMLButtonElement).hidden = !["http:", "https:"].includes(location.protocol);
  onClick("open-own-tab", openOwnTab);
  onClick("stay-in-frame", () => (offer.hidden = true));
}

function openOwnTab() {
  // A new tab would inherit a sandbox that forbids storage, and so keep nothing either.
  if (window.origin !== "null" && window.open(location.href, "_blank")) return;
  offerToCopy(
    "This site does not let the game open a tab that keeps progress. Copy this address, and paste it into a new tab. " +
      "Or play here, and use Save progress under More before you leave.",
    location.href,
  );
}

/**
 * Without persistent storage, a browser may erase a site's data when disk space is low or the site is not visited.
 * Firefox asks the user for permission, so request it only on a key or tap, once there is progress to keep.
 */
function requestPersistenceAfterProgress() {
  const listening = new AbortController();
  const request = async () => {
    if (!hasStoredProgress) return;
    listening.abort();
    try {
      if (!(await navigator.storage.persisted())) await navigator.storage.persist();
    } catch {
      // A sandboxed frame or a page without HTTPS cannot ask, and its storage works as before.
    }
  };
  for (const gesture of ["keyup", "pointerup"]) addEventListener(gesture, request, { signal: listening.signal });
}
