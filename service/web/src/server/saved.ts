/** What this browser remembers. Where storage is off or full, it lasts until the page closes. */

const PREFIX = "harmonies.1."; // 1 is the format
const unsaved = new Map<string, unknown>();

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
}

export function savedNames(): string[] {
  let stored: string[] = [];
  try {
    stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // Storage is off.
  }
  return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
}
