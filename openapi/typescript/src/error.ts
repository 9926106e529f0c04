import type { ErrorCode, Problem } from "./schema.js";

/** Any failed call. Programs go by `code`, and people by `message`. */
export class HarmoniesError extends Error {
  override readonly name = "HarmoniesError";

  constructor(
    /**
     * The problem's code; `unreachable` if no answer came, and `unexpected_answer` if one came from
     * something else, such as a proxy. `verifyWebhook` throws `bad_signature`. A later server may
     * send codes that are not listed.
     */
    readonly code: ErrorCode | "unreachable" | "unexpected_answer" | (string & {}),
    message: string,
    /** The HTTP status, if there was an answer. */
    readonly status?: number,
    /** All that the server said, such as `rule`, `move_index` and `errors`. */
    readonly problem?: Problem,
    /** The seconds that the server asked us to wait. */
    readonly retryAfter?: number,
    readonly requestId?: string,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get transient(): boolean {
    return this.code === "unreachable" || [429, 502, 503, 504].includes(this.status ?? 0);
  }
}

export function unreachable(cause: unknown): HarmoniesError {
  const message = `The server did not answer: ${String(cause)}`;
  return Object.assign(new HarmoniesError("unreachable", message), { cause });
}

export function refusal({ status, headers }: Response, body: string): HarmoniesError {
  const problem = asProblem(body);
  return new HarmoniesError(
    problem?.code ?? "unexpected_answer",
    problem?.detail ?? `This ${status} is no answer of a Harmonies server: ${body.slice(0, 200)}`,
    status,
    problem,
    Number(headers.get("Retry-After")) || undefined,
    headers.get("X-Request-Id") ?? undefined,
  );
}

function asProblem(body: string): Problem | undefined {
  try {
    const problem = JSON.parse(body) as Problem;
    return typeof problem.code === "string" && problem.detail ? problem : undefined;
  } catch {
    return undefined;
  }
}
