// For a receiver of webhooks. It is an entry of its own, so that no app bundles it.

import { Webhook, WebhookVerificationError } from "standardwebhooks";
import { HarmoniesError } from "./error.js";
import type { WebhookMessage } from "./schema.js";

const SIGNED = ["webhook-id", "webhook-timestamp", "webhook-signature"];

/**
 * The message in a post, given its body exactly as it came. Throws `bad_signature` unless `secret`
 * signed it within five minutes of now.
 */
export function verifyWebhook(
  secret: string,
  body: string | Uint8Array,
  headers: Pick<Headers, "get"> | Record<string, string | string[] | undefined>,
): WebhookMessage {
  const { get } = headers;
  const plain =
    typeof get === "function"
      ? Object.fromEntries(SIGNED.map((name) => [name, get.call(headers, name) ?? ""]))
      : (headers as Record<string, string>);
  try {
    return new Webhook(secret).verify(body, plain) as WebhookMessage;
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw error;
    throw new HarmoniesError("bad_signature", `This post cannot be trusted: ${error.message}`);
  }
}
