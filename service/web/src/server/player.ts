/** The lasting player that this browser is, in all its tabs. The first game makes one. */
import type { Catalog, Harmonies, Player, Profile } from "harmonies-client";
import { useEffect, useState } from "preact/hooks";
import { Objection } from "./advice";
import { failedWith, server } from "./client";
import { forgetGamesOf } from "./keyring";
import { load, save, useSaved, watchSaved } from "./saved";

export interface OwnPlayer extends Player {
  /** Once they have played a rated game. */
  rating?: number | undefined;
}

/** Who this browser was, until it is told what to do now. Each new `at` asks again. */
export interface SignedOut {
  name: string;
  at: number;
}

let madeHere: string | undefined;

export function savedPlayer(): OwnPlayer | undefined {
  return load<OwnPlayer>("player");
}

export function usePlayer(): OwnPlayer | undefined {
  return useSaved<OwnPlayer>("player");
}

/** Goes up when the browser changes its player, unless this tab has just made the first. */
export function usePlayerChanges(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    let known = savedPlayer()?.token;
    return watchSaved(() => {
      const token = savedPlayer()?.token;
      if (token !== known && !(token && token === madeHere)) setCount((before) => before + 1);
      known = token;
    });
  }, []);
  return count;
}

/** The former player's seats go. So do the start form's names, or the next would be made under one. */
export function keepPlayer(player: Player | undefined): void {
  const former = savedPlayer()?.id;
  if (former && former !== player?.id) forgetGamesOf(former);
  if (!player) save("plan", { ...load<object>("plan"), names: [] });
  save("signedOut", undefined);
  save("player", player);
}

/** The server as this browser's player, if it has one. */
export function asPlayer(): Harmonies {
  return server({ token: savedPlayer()?.token });
}

/** Also finds out that the player was deleted, or that another device has signed this one out. */
export async function ownProfile(signal?: AbortSignal): Promise<Profile | undefined> {
  const saved = savedPlayer();
  if (!saved) return undefined;
  const profile = await asPlayer()
    .me.get({ signal })
    .catch((error: unknown) => {
      if (!failedWith(error, "unauthenticated")) throw error;
      return undefined;
    });
  if (savedPlayer()?.token !== saved.token) return ownProfile(signal);
  if (profile) {
    const { games, value } = profile.rating;
    save("player", { ...saved, name: profile.name, rating: games ? value : undefined });
  } else {
    keepPlayer(undefined);
    askWhoToBe(saved.name);
  }
  return profile;
}

/** The server as this browser's player, who is made if need be. `name` is only for a new one. */
export async function becomePlayer(catalog: Catalog, name = ""): Promise<Harmonies> {
  if (await ownProfile()) return asPlayer();
  const former = load<SignedOut>("signedOut");
  if (former) {
    askWhoToBe(former.name);
    throw new Objection("error.signedOut");
  }
  const made = await server().createPlayer({
    name: name || nickname(catalog),
    label: await device(catalog),
  });
  madeHere = made.token;
  // Another tab may have been quicker, and its player may have a game already.
  if (!savedPlayer()) keepPlayer(made);
  return asPlayer();
}

export async function signIn(catalog: Catalog, code: string): Promise<void> {
  keepPlayer(await server().createToken({ code, label: await device(catalog) }));
}

function askWhoToBe(name: string): void {
  save("signedOut", { name, at: Date.now() } satisfies SignedOut);
}

/** A device that gets no name, as on a bad line, can play all the same. */
function device({ limits }: Catalog): Promise<string | null> {
  return import(new URL("device.js", import.meta.url).href)
    .then(
      ({ deviceName }: typeof import("./device")) =>
        deviceName().slice(0, limits.max_name_length) || null,
    )
    .catch(() => null);
}

function nickname({ cards: { animals } }: Catalog): string {
  const below = (limit: number) => Math.floor(Math.random() * limit);
  return `${animals[below(animals.length)]?.name} ${10 + below(90)}`;
}
