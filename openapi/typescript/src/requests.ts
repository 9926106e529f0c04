/** Parts of a request, as openapi-fetch takes them. */
import type { CallOptions } from "./table.js";

export function bare({ signal }: CallOptions) {
  return { signal: signal ?? null };
}

export function about(id: string, options: CallOptions) {
  return { params: { path: { id } }, ...bare(options) };
}

export function asking<Query>(id: string, query: Query, options: CallOptions) {
  return { params: { path: { id }, query }, ...bare(options) };
}
