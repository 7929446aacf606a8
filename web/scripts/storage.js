// Wraps `localStorage`, and keeps in memory whatever the browser refuses to store.
// `src/web/store.rs` says which keys a game has.

const STORAGE_IS_FULL = "The browser's storage is full. To keep your progress, use Save progress, under More.";

/**
 * The changes that the browser has not stored yet, oldest first. Null removes an entry.
 * @type {Map<string, string | null>}
 */
const pendingChanges = new Map();
let hasBeenForbidden = false;
let hasWarnedOfFullStorage = false;
/** Whether this page has stored a save or a result. */
let hasStoredProgress = false;

/**
 * Calls `use` with `localStorage`, and warns once if storage is forbidden.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Undefined if the browser refused.
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!isFull && !hasBeenForbidden) {
      hasBeenForbidden = true;
      // In a frame, `offerOwnTab` gives this warning instead.
      if (!isFramed) showMessage("The browser does not let this page store data. To keep your progress, use Save progress, under More.");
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
  return [...keys, ...pendingChanges.keys()].filter((key) => key.startsWith(prefix) && pendingChanges.get(key) !== null);
}

/** @param {string} key */
function readStored(key) {
  return (pendingChanges.has(key) ? pendingChanges.get(key) : withStorage((storage) => storage.getItem(key))) ?? null;
}

/** @param {string} key */
function isStored(key) {
  return readStored(key) !== null && (hasBeenForbidden || !pendingChanges.has(key));
}

/**
 * @param {string} key
 * @param {string | null} text Null removes the entry, once every pending write is stored, since one may replace it.
 */
function writeStored(key, text) {
  pendingChanges.delete(key);
  pendingChanges.set(key, text);
  flushChanges();
  if (typeof pendingChanges.get(key) === "string" && !hasBeenForbidden && !hasWarnedOfFullStorage) {
    hasWarnedOfFullStorage = true;
    showMessage(STORAGE_IS_FULL);
  }
}

/**
 * Writes an entry, unless the storage is full. If storage is forbidden, memory is used instead and always has room.
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether there was room.
 */
function writeStoredIfRoom(key, text) {
  const hasRoom = storeNow(key, text);
  if (!hasRoom && hasBeenForbidden) writeStored(key, text);
  queueMicrotask(flushChanges);
  return hasRoom || hasBeenForbidden;
}

/**
 * Removes an entry at once. Pending changes may use the freed space only after the player's current call has ended,
 * because the player may be making room for something else, and may have to put the entry back.
 * @param {string} key
 */
function deleteStored(key) {
  pendingChanges.delete(key);
  withStorage((storage) => storage.removeItem(key));
  queueMicrotask(flushChanges);
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether the browser stored the entry.
 */
function storeNow(key, text) {
  const isTaken = withStorage((storage) => {
    storage.setItem(key, text);
    return true;
  });
  if (!isTaken) return false;
  pendingChanges.delete(key);
  hasStoredProgress ||= key.includes("/saves/") || key.includes("/best/");
  return true;
}

/** Tries to store the pending changes. Removals wait until every write has succeeded. */
function flushChanges() {
  // Store saves in order, so that none is written before its map, or before the copy of the save that it replaces.
  let isSaveWaiting = false;
  for (const [key, text] of pendingChanges) {
    const isSave = key.includes("/saves/");
    if (text === null || (isSave && isSaveWaiting)) continue;
    if (!storeNow(key, text) && isSave) isSaveWaiting = true;
  }
  if ([...pendingChanges.values()].some((text) => text !== null)) return;
  withStorage((storage) => {
    for (const key of pendingChanges.keys()) storage.removeItem(key);
    pendingChanges.clear();
    hasWarnedOfFullStorage = false;
  });
}
