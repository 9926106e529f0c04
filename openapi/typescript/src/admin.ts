import type { Client } from "openapi-fetch";
import { data } from "./connection.js";
import { about, asking, bare } from "./requests.js";
import type * as Api from "./schema.js";
import type { CallOptions, Query } from "./table.js";

/** Every call needs a moderator's key as the client's `token`, and every change a reason. */
export class Admin {
  constructor(private readonly api: Client<Api.paths>) {}

  listReports(
    query: Query<"list_reports"> = {},
    options: CallOptions = {},
  ): Promise<Api.ReportPage> {
    return data(this.api.GET("/v1/admin/reports", { params: { query }, ...bare(options) }));
  }

  closeReport(id: string, reason: string, options: CallOptions = {}): Promise<Api.Report> {
    const body = { status: "closed" as const, reason };
    return data(this.api.PATCH("/v1/admin/reports/{id}", { body, ...about(id, options) }));
  }

  /** `q` is an id, or the start of a name. */
  findPlayers(
    query: Query<"find_players">,
    options: CallOptions = {},
  ): Promise<Api.ModeratedPlayerPage> {
    return data(this.api.GET("/v1/admin/players", { params: { query }, ...bare(options) }));
  }

  getPlayer(id: string, options: CallOptions = {}): Promise<Api.ModeratedPlayer> {
    return data(this.api.GET("/v1/admin/players/{id}", about(id, options)));
  }

  updatePlayer(
    id: string,
    body: Api.PlayerChange,
    options: CallOptions = {},
  ): Promise<Api.ModeratedPlayer> {
    return data(this.api.PATCH("/v1/admin/players/{id}", { body, ...about(id, options) }));
  }

  async deletePlayer(id: string, reason: string, options: CallOptions = {}): Promise<void> {
    await this.api.DELETE("/v1/admin/players/{id}", asking(id, { reason }, options));
  }

  listGames(
    id: string,
    query: Query<"inspect_games"> = {},
    options: CallOptions = {},
  ): Promise<Api.GamePage> {
    return data(this.api.GET("/v1/admin/players/{id}/games", asking(id, query, options)));
  }

  listHistory(
    id: string,
    query: Query<"inspect_history"> = {},
    options: CallOptions = {},
  ): Promise<Api.HistoryPage> {
    return data(this.api.GET("/v1/admin/players/{id}/history", asking(id, query, options)));
  }

  exportPlayer(id: string, options: CallOptions = {}): Promise<Api.PlayerData> {
    return data(this.api.GET("/v1/admin/players/{id}/export", about(id, options)));
  }

  /** A link code, for a player who has lost every device. */
  createCode(id: string, reason: string, options: CallOptions = {}): Promise<Api.PlayerCode> {
    const request = { body: { reason }, ...about(id, options) };
    return data(this.api.POST("/v1/admin/players/{id}/codes", request));
  }

  async removeIdentity(
    id: string,
    identity: string,
    reason: string,
    options: CallOptions = {},
  ): Promise<void> {
    await this.api.DELETE("/v1/admin/players/{id}/identities/{identity}", {
      params: { path: { id, identity }, query: { reason } },
      ...bare(options),
    });
  }

  getGame(id: string, options: CallOptions = {}): Promise<Api.Game> {
    return data(this.api.GET("/v1/admin/games/{id}", about(id, options)));
  }

  async annulGame(id: string, reason: string, options: CallOptions = {}): Promise<void> {
    await this.api.POST("/v1/admin/games/{id}/annul", { body: { reason }, ...about(id, options) });
  }

  getLog(query: Query<"get_log"> = {}, options: CallOptions = {}): Promise<Api.LogPage> {
    return data(this.api.GET("/v1/admin/log", { params: { query }, ...bare(options) }));
  }
}
