// Saves, results and settings in the browser's storage, under this game's own name.

const storagePrefix = `gridling/${document.body.dataset.game}/`;
/**
 * The changes that the browser has not taken yet, oldest first. Null removes an entry.
 * @type {Map<string, string | null>}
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
  return [...own, ...unstored.keys()].filter((name) => unstored.get(name) !== null);
}

/** @param {string} name */
function readStored(name) {
  return unstored.has(name) ? unstored.get(name) : withStorage((storage) => storage.getItem(storagePrefix + name));
}

/**
 * @param {string} name
 * @param {string | null} text Null removes the entry, once all that may take its place is stored.
 */
function writeStored(name, text) {
  unstored.delete(name);
  unstored.set(name, text);
  storeChanges();
}

/**
 * At once, since the player may be making room.
 * @param {string} name
 */
function deleteStored(name) {
  unstored.delete(name);
  withStorage((storage) => storage.removeItem(storagePrefix + name));
  storeChanges();
}

function storeChanges() {
  // Saves go in order, so that none is written over while the copy that keeps it waits for room.
  let isSaveWaiting = false;
  for (const [name, text] of unstored) {
    const isSave = name.startsWith("saves/");
    if (text === null || (isSave && isSaveWaiting)) continue;
    withStorage((storage) => {
      storage.setItem(storagePrefix + name, text);
      unstored.delete(name);
    });
    if (isSave && unstored.has(name)) isSaveWaiting = true;
  }
  if ([...unstored.values()].some((text) => text !== null)) return;
  withStorage((storage) => {
    for (const name of unstored.keys()) storage.removeItem(storagePrefix + name);
    unstored.clear();
    hasWarnedOfStorage = false;
  });
}
