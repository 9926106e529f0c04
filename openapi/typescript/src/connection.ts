import createClient, { type Client } from "openapi-fetch";
import { HarmoniesError, refusal, unreachable } from "./error.js";
import type { paths } from "./schema.js";
import { backOff, throwIfAborted, Watchdog } from "./timing.js";

export interface HarmoniesOptions {
  /** A player token. It takes your seats, and plays any table that has no token of its own. */
  token?: string | undefined;
  /** For a server whose operator has set one. */
  apiKey?: string | undefined;
  /** How often to repeat a call after a lost answer, a 429, 502, 503 or 504. Default: 8. */
  retries?: number | undefined;
  /** How long one try may take, beyond its `wait`. Default: 15. */
  timeoutSeconds?: number | undefined;
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

const NO_BODY = [204, 304];

/** One caller's way to a server. Every call through `api` is retried safely, or throws. */
export class Connection {
  readonly api: Client<paths>;
  readonly baseUrl: string;
  readonly headers: Record<string, string> = {};

  constructor(
    baseUrl: string,
    readonly options: HarmoniesOptions,
  ) {
    if (!/^(https?:\/\/|\/|$)/i.test(baseUrl)) {
      throw new TypeError(`baseUrl must start with http://, https:// or /, unlike "${baseUrl}"`);
    }
    this.baseUrl = baseUrl.replace(/\/+$/, "");
    if (options.token) this.headers["Authorization"] = `Bearer ${options.token}`;
    if (options.apiKey) this.headers["X-API-Key"] = asUtf8(options.apiKey);
    this.api = createClient<paths>({
      baseUrl: this.baseUrl,
      headers: this.headers,
      fetch: (request) => this.send(request),
    });
  }

  get retries(): number {
    return this.options.retries ?? 8;
  }

  fetch(url: string, init: RequestInit): Promise<Response> {
    return (this.options.fetch ?? fetch)(url, init);
  }

  private async send(request: Request): Promise<Response> {
    const { method, headers, signal } = request;
    if (method === "POST" && !headers.has("Idempotency-Key")) {
      headers.set("Idempotency-Key", randomKey());
    }
    const body = (await request.text()) || null;
    for (let failures = 0; ; failures++) {
      try {
        return await this.attempt(request.url, { method, headers, body }, signal);
      } catch (error) {
        throwIfAborted(signal);
        const gone = error instanceof HarmoniesError && error.code === "not_found";
        // An earlier try erased it, and that answer was lost.
        if (gone && failures && method === "DELETE") return new Response(null, { status: 204 });
        if (failures >= this.retries) throw error;
        await backOff(error, failures, signal);
      }
    }
  }

  /** Reads the whole answer, so that one that breaks off half way is retried too. */
  private async attempt(url: string, init: RequestInit, signal: AbortSignal): Promise<Response> {
    const wait = Number(/[?&]wait=([\d.]+)/.exec(url)?.[1] ?? 0);
    const watchdog = new Watchdog(wait + (this.options.timeoutSeconds ?? 15), signal);
    let answer: Response, text: string;
    try {
      // Chromium holds a request back while another that it may cache is out for the same URL.
      const cache = wait ? { cache: "no-store" as const } : {};
      answer = await this.fetch(url, { ...init, ...cache, signal: watchdog.signal });
      text = await answer.text();
    } catch (error) {
      throw unreachable(watchdog.signal.aborted ? "timed out" : error);
    } finally {
      watchdog.stop();
    }
    const { status, headers } = answer;
    if (NO_BODY.includes(status)) return new Response(null, { status, headers });
    // HTML comes from a captive portal, or from another site at this address.
    if (!answer.ok || headers.get("Content-Type")?.includes("html")) throw refusal(answer, text);
    return new Response(text, { status, headers });
  }
}

/** The body of a call that did not throw. */
export async function data<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}

/** `fetch` sends each character of a header as one byte, and refuses those above 255. */
function asUtf8(text: string): string {
  return encodeURIComponent(text).replace(/%(..)/g, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
}

// crypto.randomUUID needs https, and React Native has no crypto at all without a polyfill.
function randomKey(): string {
  const bytes = new Uint8Array(16);
  const filled = globalThis.crypto?.getRandomValues(bytes) ?? bytes.map(() => Math.random() * 256);
  return Array.from(filled, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
