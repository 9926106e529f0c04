import { DeadEnd, Loading } from "../parts/Notice";
import { links } from "../routes";
import { server } from "../server/client";
import { keepKeys, keepSeat, keysOf } from "../server/keyring";
import { useAnswer } from "../server/requests";

/** Opens a game that was made elsewhere, as on `/docs`, with the secrets that its link holds. */
export function TakeKeys({ id, secrets }: { id: string; secrets: string[] }) {
  const { error, again } = useAnswer(async (signal) => {
    const of = (kind: string) => secrets.filter((secret) => secret.startsWith(`${kind}_`));
    // Only what the server accepts replaces a key that this browser has.
    for (const token of [...of("seat"), ...of("host")]) {
      const game = await server().table(id, token).get({}, { signal });
      if (game.you !== null) keepSeat(game, game.you, token);
      else if (!keysOf(id).host)
        keepKeys(id, { ...keysOf(id), host: token, invite: of("invite")[0] });
    }
    location.replace(links.game(id));
  }, []);
  return error ? <DeadEnd error={error} retry={again} /> : <Loading />;
}
