// The browser's storage, with what it refuses kept in memory. `src/web/store.rs` says which keys a game has.

const STORAGE_IS_FULL = "The browser's storage is full. To keep your progress, use Save progress, under More.";

/**
 * The changes that the browser has not taken yet, oldest first. Null removes an entry.
 * @type {Map<string, string | null>}
 */
const unstored = new Map();
let hasBeenForbidden = false;
let hasWarnedOfFullStorage = false;
/** Whether this page has stored a save or a result. */
let hasStoredProgress = false;

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Nothing if the browser refused.
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!isFull && !hasBeenForbidden) {
      hasBeenForbidden = true;
      // In a frame, the offer of its own tab says so.
      if (!isFramed) showMessage("The browser forbids this page to store anything. To keep your progress, use Save progress, under More.");
    }
    return undefined;
  }
}

/**
 * Shows a message from the player without hiding the warning that progress is not being stored.
 * @param {string} text
 */
function showWithStorageWarning(text) {
  showMessage(hasWarnedOfFullStorage ? `${text}\n${STORAGE_IS_FULL}` : text);
}

/** @param {string} prefix */
function storedKeys(prefix) {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  return [...keys, ...unstored.keys()].filter((key) => key.startsWith(prefix) && unstored.get(key) !== null);
}

/** @param {string} key */
function readStored(key) {
  return (unstored.has(key) ? unstored.get(key) : withStorage((storage) => storage.getItem(key))) ?? null;
}

/** @param {string} key */
function isStored(key) {
  return readStored(key) !== null && (hasBeenForbidden || !unstored.has(key));
}

/**
 * @param {string} key
 * @param {string | null} text Null removes the entry, once all that may take its place is stored.
 */
function writeStored(key, text) {
  unstored.delete(key);
  unstored.set(key, text);
  storeChanges();
  if (typeof unstored.get(key) === "string" && !hasBeenForbidden && !hasWarnedOfFullStorage) {
    hasWarnedOfFullStorage = true;
    showMessage(STORAGE_IS_FULL);
  }
}

/**
 * Changes nothing if the storage is full. Where it is forbidden, memory takes its place and always has room.
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether there was room.
 */
function writeStoredIfRoom(key, text) {
  const hasRoom = storeNow(key, text);
  if (!hasRoom && hasBeenForbidden) writeStored(key, text);
  queueMicrotask(storeChanges);
  return hasRoom || hasBeenForbidden;
}

/**
 * Removes an entry at once. The changes that wait get its room only after the player's present call has ended,
 * because the player may be making room for something else, and may have to put the entry back.
 * @param {string} key
 */
function deleteStored(key) {
  unstored.delete(key);
  withStorage((storage) => storage.removeItem(key));
  queueMicrotask(storeChanges);
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether the browser took it.
 */
function storeNow(key, text) {
  const isTaken = withStorage((storage) => {
    storage.setItem(key, text);
    return true;
  });
  if (!isTaken) return false;
  unstored.delete(key);
  hasStoredProgress ||= key.includes("/saves/") || key.includes("/best/");
  return true;
}

function storeChanges() {
  // Saves go in order, so that none is written while its map, or the copy of the save that it replaces, waits for room.
  let isSaveWaiting = false;
  for (const [key, text] of unstored) {
    const isSave = key.includes("/saves/");
    if (text === null || (isSave && isSaveWaiting)) continue;
    if (!storeNow(key, text) && isSave) isSaveWaiting = true;
  }
  if ([...unstored.values()].some((text) => text !== null)) return;
  withStorage((storage) => {
    for (const key of unstored.keys()) storage.removeItem(key);
    unstored.clear();
    hasWarnedOfFullStorage = false;
  });
}
