// Saves, results and settings in the browser's storage, under this game's own name.

const storagePrefix = `gridling/${document.body.dataset.game}/`;
/**
 * What the browser would not take. It lasts until the page is closed.
 * @type {Map<string, string>}
 */
const unstored = new Map();
let hasWarnedOfStorage = false;

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Nothing if the browser refused.
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    if (!hasWarnedOfStorage) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      showMessage(
        isFull
          ? "The browser's storage is full, so your progress lasts only until you close this page. Deleting earlier games in the menu makes room."
          : "The browser forbids this page to store anything, so your progress lasts only until you close it.",
      );
    }
    hasWarnedOfStorage = true;
    return undefined;
  }
}

/** @returns {string[]} */
function storedNames() {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  const own = keys.filter((key) => key.startsWith(storagePrefix)).map((key) => key.slice(storagePrefix.length));
  return [...own, ...unstored.keys()];
}

/** @param {string} name */
function readStored(name) {
  return unstored.get(name) ?? withStorage((storage) => storage.getItem(storagePrefix + name)) ?? null;
}

/**
 * @param {string} name
 * @param {string | null} text Null removes the entry.
 */
function writeStored(name, text) {
  if (text === null) {
    unstored.delete(name);
    withStorage((storage) => storage.removeItem(storagePrefix + name));
  } else {
    unstored.set(name, text);
  }
  // In order, so that no save is written over while the copy that keeps it is still waiting for room.
  withStorage((storage) => {
    for (const [waitingName, waitingText] of unstored) {
      storage.setItem(storagePrefix + waitingName, waitingText);
      unstored.delete(waitingName);
    }
    hasWarnedOfStorage = false;
  });
}
