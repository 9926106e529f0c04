/**
 * The client retries a POST under one key, and then gives up. A person who presses again means the
 * same request, so it gets that key too, and makes no second game, challenge or competition.
 */
const REMEMBERED_MILLISECONDS = 10 * 60_000;
const KEY = "Idempotency-Key";

const unanswered = new Map<string, { key: string; at: number }>();

export async function fetchOnce(url: string, init: RequestInit): Promise<Response> {
  const headers = new Headers(init.headers);
  const key = headers.get(KEY);
  if (!key) return fetch(url, init);
  const request = JSON.stringify([url, headers.get("Authorization"), init.body]);
  const first = unanswered.get(request);
  if (first && Date.now() - first.at < REMEMBERED_MILLISECONDS) headers.set(KEY, first.key);
  else unanswered.set(request, { key, at: Date.now() });
  const answer = await fetch(url, { ...init, headers });
  // An answer can break off half way.
  await answer.clone().arrayBuffer();
  if (answer.status < 500) unanswered.delete(request);
  return answer;
}
