// The browser's storage, with what it refuses kept in memory. `src/web/store.rs` says which keys a game has.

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
      showMessage("The browser forbids this page to store anything. To keep your progress, use Save progress, under More.");
    }
    return undefined;
  }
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

/**
 * @param {string} key
 * @param {string | null} text Null removes the entry, once all that may take its place is stored.
 */
function writeStored(key, text) {
  queueChange(key, text);
  if (typeof unstored.get(key) === "string" && !hasBeenForbidden && !hasWarnedOfFullStorage) {
    hasWarnedOfFullStorage = true;
    showMessage("The browser's storage is full. To keep your progress, use Save progress, under More.");
  }
}

/**
 * Changes nothing if the storage is full. Where it is forbidden, memory takes its place and always has room.
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether there was room.
 */
function writeStoredIfRoom(key, text) {
  const changesBefore = [...unstored];
  queueChange(key, text);
  if (!unstored.has(key) || hasBeenForbidden) return true;
  const stillWaiting = changesBefore.filter(([waitingKey]) => unstored.has(waitingKey));
  unstored.clear();
  for (const [waitingKey, waitingText] of stillWaiting) unstored.set(waitingKey, waitingText);
  return false;
}

/**
 * Removes an entry at once, since that may be to make room.
 * @param {string} key
 */
function deleteStored(key) {
  unstored.delete(key);
  withStorage((storage) => storage.removeItem(key));
  storeChanges();
}

/**
 * @param {string} key
 * @param {string | null} text
 */
function queueChange(key, text) {
  unstored.delete(key);
  unstored.set(key, text);
  storeChanges();
}

function storeChanges() {
  // Saves go in order, so that none is written while its map, or the copy of the save that it replaces, waits for room.
  let isSaveWaiting = false;
  for (const [key, text] of unstored) {
    const isSave = key.includes("/saves/");
    if (text === null || (isSave && isSaveWaiting)) continue;
    withStorage((storage) => {
      storage.setItem(key, text);
      unstored.delete(key);
      hasStoredProgress ||= isSave || key.includes("/best/");
    });
    if (isSave && unstored.has(key)) isSaveWaiting = true;
  }
  if ([...unstored.values()].some((text) => text !== null)) return;
  withStorage((storage) => {
    for (const key of unstored.keys()) storage.removeItem(key);
    unstored.clear();
    hasWarnedOfFullStorage = false;
  });
}
