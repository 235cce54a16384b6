// Frozen data that keeps its identity until it changes, which is how React tells what to redraw.

type Fields = Record<string, unknown>;

function isCompound(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** Freezes `fresh`, with each part that has not changed replaced by that part of `old`. */
function reuse(old: unknown, fresh: unknown): unknown {
  if (!isCompound(fresh)) return fresh;
  const before = isCompound(old) && Array.isArray(old) === Array.isArray(fresh) ? old : undefined;
  const keys = Object.keys(fresh);
  let isSame = before !== undefined && Object.keys(before).length === keys.length;
  for (const key of keys) {
    fresh[key] = reuse(before?.[key], fresh[key]);
    if (fresh[key] !== before?.[key]) isSame = false;
  }
  return isSame ? before : Object.freeze(fresh);
}

/** The last value that was read under each name. */
export class Snapshots {
  readonly #values = new Map<string, unknown>();
  readonly #upToDate = new Set<string>();

  get<Data>(name: string, read: () => Data): Data {
    if (!this.#upToDate.has(name)) {
      this.#values.set(name, reuse(this.#values.get(name), read()));
      this.#upToDate.add(name);
    }
    return this.#values.get(name) as Data;
  }

  /** Any of the values may have changed. */
  expire(): void {
    this.#upToDate.clear();
  }
}
