/** The server shows a competition's invite once, so the browser keeps it. */
import { load, save } from "../server/saved";

export function keepInvite(id: string, invite: string): void {
  save(`invite.${id}`, invite);
}

export function inviteOf(id: string): string | undefined {
  return load<string>(`invite.${id}`);
}
