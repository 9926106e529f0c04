import type { Client } from "openapi-fetch";
import { data } from "./connection.js";
import { HarmoniesError } from "./error.js";
import { about, bare } from "./requests.js";
import type * as Api from "./schema.js";
import { WAIT_SECONDS } from "./stream.js";
import type { CallOptions, Query } from "./table.js";
import { backOff } from "./timing.js";

export interface FeedOptions {
  /** The `id` of the last event that was handled. Default: from the oldest. */
  after?: string | undefined;
  /** Ends the loop, without an error. */
  signal?: AbortSignal | undefined;
}

/** One player's account. Every call needs a player token. */
export class Me {
  constructor(private readonly api: Client<Api.paths>) {}

  get(options: CallOptions = {}): Promise<Api.Profile> {
    return data(this.api.GET("/v1/me", bare(options)));
  }

  rename(name: string, options: CallOptions = {}): Promise<Api.Profile> {
    return data(this.api.PATCH("/v1/me", { body: { name }, ...bare(options) }));
  }

  allowChallenges(challenges: Api.Challengers, options: CallOptions = {}): Promise<Api.Profile> {
    return data(this.api.PATCH("/v1/me", { body: { challenges }, ...bare(options) }));
  }

  /** All that is stored about me. */
  export(options: CallOptions = {}): Promise<Api.PlayerData> {
    return data(this.api.GET("/v1/me/export", bare(options)));
  }

  /** Deletes the account, for good. */
  async delete(options: CallOptions = {}): Promise<void> {
    const { id } = await this.get(options);
    try {
      await this.api.DELETE("/v1/me", bare(options));
    } catch (error) {
      // A retry after a lost answer gets a 401, but so does a token that was just revoked.
      if (!failedWith(error, "unauthenticated") || (await this.exists(id, options))) throw error;
    }
  }

  /** A code for `createToken` on another device. */
  createCode(kind: Api.CodeKind, options: CallOptions = {}): Promise<Api.PlayerCode> {
    return data(this.api.POST("/v1/me/codes", { body: { kind }, ...bare(options) }));
  }

  listTokens(options: CallOptions = {}): Promise<Api.TokenList> {
    return data(this.api.GET("/v1/me/tokens", bare(options)));
  }

  /**
   * Without an id, this token itself: that signs the device out. If the device is `lost`, a
   * recovery code that it made ends too.
   */
  async revokeToken(
    id?: string,
    { lost, ...options }: CallOptions & { lost?: boolean } = {},
  ): Promise<void> {
    const own = (await this.listTokens(options)).tokens.find(({ current }) => current)!.id;
    try {
      await this.api.DELETE("/v1/me/tokens/{id}", {
        ...bare(options),
        params: { path: { id: id ?? own }, query: lost ? { lost } : {} },
      });
    } catch (error) {
      // A token that has revoked itself gets a 401 on the retry after a lost answer.
      if (!failedWith(error, "unauthenticated") || (id ?? own) !== own) throw error;
    }
  }

  addIdentity(body: Api.NewIdentity, options: CallOptions = {}): Promise<Api.IdentityInfo> {
    return data(this.api.POST("/v1/me/identities", { body, ...bare(options) }));
  }

  listIdentities(options: CallOptions = {}): Promise<Api.IdentityList> {
    return data(this.api.GET("/v1/me/identities", bare(options)));
  }

  /** The token must come from a sign-in with that identity in the last ten minutes. */
  async removeIdentity(id: string, options: CallOptions = {}): Promise<void> {
    await this.api.DELETE("/v1/me/identities/{id}", about(id, options));
  }

  listOpponents(options: CallOptions = {}): Promise<Api.OpponentList> {
    return data(this.api.GET("/v1/me/opponents", bare(options)));
  }

  listFollowing(options: CallOptions = {}): Promise<Api.FollowingList> {
    return data(this.api.GET("/v1/me/following", bare(options)));
  }

  async follow(playerId: string, options: CallOptions = {}): Promise<void> {
    await this.api.PUT("/v1/me/following/{id}", about(playerId, options));
  }

  async unfollow(playerId: string, options: CallOptions = {}): Promise<void> {
    await this.api.DELETE("/v1/me/following/{id}", about(playerId, options));
  }

  report(body: Api.NewReport, options: CallOptions = {}): Promise<Api.Report> {
    return data(this.api.POST("/v1/reports", { body, ...bare(options) }));
  }

  listBlocks(options: CallOptions = {}): Promise<Api.BlockList> {
    return data(this.api.GET("/v1/me/blocks", bare(options)));
  }

  async block(playerId: string, options: CallOptions = {}): Promise<void> {
    await this.api.PUT("/v1/me/blocks/{id}", about(playerId, options));
  }

  async unblock(playerId: string, options: CallOptions = {}): Promise<void> {
    await this.api.DELETE("/v1/me/blocks/{id}", about(playerId, options));
  }

  createWebhook(body: Api.NewWebhook, options: CallOptions = {}): Promise<Api.CreatedWebhook> {
    return data(this.api.POST("/v1/me/webhooks", { body, ...bare(options) }));
  }

  listWebhooks(options: CallOptions = {}): Promise<Api.WebhookList> {
    return data(this.api.GET("/v1/me/webhooks", bare(options)));
  }

  async deleteWebhook(id: string, options: CallOptions = {}): Promise<void> {
    await this.api.DELETE("/v1/me/webhooks/{id}", about(id, options));
  }

  history(
    query: Query<"list_my_history"> = {},
    options: CallOptions = {},
  ): Promise<Api.HistoryPage> {
    return data(this.api.GET("/v1/me/history", { params: { query }, ...bare(options) }));
  }

  /** One page of the feed. */
  events(query: Query<"list_my_events"> = {}, options: CallOptions = {}): Promise<Api.Feed> {
    return data(this.api.GET("/v1/me/events", { params: { query }, ...bare(options) }));
  }

  /** Yields each event of all my games, once and in order. It waits through outages. */
  async *feed({ after, signal }: FeedOptions = {}): AsyncGenerator<Api.FeedEvent, void> {
    try {
      // A server that has never answered is more likely a wrong address than an outage.
      let page = await this.events(after ? { after } : {}, { signal });
      while (true) {
        for (const event of page.events) {
          if (signal?.aborted) return;
          yield event;
        }
        page = await this.awaitEvents(page.cursor, { signal });
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    }
  }

  private async awaitEvents(after: string, options: CallOptions): Promise<Api.Feed> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.events({ after, wait: WAIT_SECONDS }, options);
      } catch (error) {
        await backOff(error, failures, options.signal);
      }
    }
  }

  private async exists(id: string, options: CallOptions): Promise<boolean> {
    try {
      const request = { ...about(id, options), headers: { Authorization: null } };
      await this.api.GET("/v1/players/{id}", request);
      return true;
    } catch (error) {
      if (!failedWith(error, "not_found")) throw error;
      return false;
    }
  }
}

function failedWith(error: unknown, code: Api.ErrorCode): boolean {
  return error instanceof HarmoniesError && error.code === code;
}
