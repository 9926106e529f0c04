/** What this browser remembers. Where storage is off or full, it lasts until the page closes. */
import { useEffect, useState } from "preact/hooks";

const PREFIX = "harmonies.1."; // 1 is the format
const unsaved = new Map<string, unknown>();
const watchers = new Set<() => void>();

function tellWatchers(): void {
  for (const watcher of watchers) watcher();
}

// A tab that was frozen has missed the other tabs' changes.
for (const news of ["storage", "pageshow", "focus"]) addEventListener(news, tellWatchers);

/** Calls `watcher` whenever this tab or another may have saved something. Gives the way to stop. */
export function watchSaved(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** Like `load`, and draws the component again when any tab changes it. */
export function useSaved<T>(name: string): T | undefined {
  const look = () => JSON.stringify(load(name));
  const [, setSeen] = useState(look);
  useEffect(() => {
    setSeen(look());
    return watchSaved(() => setSeen(look()));
  }, [name]);
  return load<T>(name);
}

export function load<T>(name: string): T | undefined {
  if (unsaved.has(name)) return unsaved.get(name) as T;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Saving `undefined` forgets. */
export function save(name: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  tellWatchers();
}

/** What follows `start` in the names that begin with it. */
export function savedNames(start: string): string[] {
  let stored: string[] = [];
  try {
    stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // Storage is off.
  }
  return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])]
    .filter((name) => name.startsWith(start) && load(name) !== undefined)
    .map((name) => name.slice(start.length));
}
