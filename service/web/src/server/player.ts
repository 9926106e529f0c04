/** The lasting player that this browser is. The first game makes one. */
import type { Catalog, Harmonies, Player, Profile } from "harmonies-client";
import { failedWith, server } from "./client";
import { load, save } from "./saved";

export function savedPlayer(): Player | undefined {
  return load<Player>("player");
}

export function keepPlayer(player: Player | undefined): void {
  save("player", player);
}

/** The server as this browser's player, if it has one. */
export function asPlayer(): Harmonies {
  return server({ token: savedPlayer()?.token });
}

/** A player who was deleted, or signed out from another device, is forgotten. */
export async function ownProfile(signal?: AbortSignal): Promise<Profile | undefined> {
  const saved = savedPlayer();
  try {
    const profile = saved && (await asPlayer().me.get({ signal }));
    if (profile) keepPlayer({ ...saved, name: profile.name });
    return profile;
  } catch (error) {
    if (!failedWith(error, "unauthenticated")) throw error;
    keepPlayer(undefined);
    return undefined;
  }
}

/** The server as this browser's player, who is made if need be, and renamed if `name` is new. */
export async function becomePlayer(catalog: Catalog, name = ""): Promise<Harmonies> {
  const profile = await ownProfile();
  if (!profile) keepPlayer(await server().createPlayer(name || nickname(catalog)));
  else if (name && name !== profile.name) await rename(name);
  return asPlayer();
}

export async function rename(name: string): Promise<void> {
  await asPlayer().me.rename(name);
  await ownProfile();
}

function nickname({ cards: { animals } }: Catalog): string {
  const below = (limit: number) => Math.floor(Math.random() * limit);
  return `${animals[below(animals.length)]?.name} ${10 + below(90)}`;
}
