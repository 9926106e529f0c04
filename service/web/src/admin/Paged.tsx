import type { ComponentChildren } from "preact";
import { More } from "../parts/More";
import { Notice } from "../parts/Notice";
import { usePages } from "../server/requests";
import { t } from "../texts";
import { MEANINGS } from "./session";

interface Props<Item> {
  ask: (cursor: string | undefined, signal: AbortSignal) => Promise<[Item[], string | null]>;
  /** It starts anew when one of these changes. */
  inputs: unknown[];
  children: (item: Item) => ComponentChildren;
}

export function Paged<Item>({ ask, inputs, children }: Props<Item>) {
  const { items, more, error, again } = usePages(ask, inputs);
  return (
    <>
      {items?.length === 0 && <p class="muted">{t("admin.nothing")}</p>}
      <ul class="cases">
        {items?.map((item) => (
          <li>{children(item)}</li>
        ))}
      </ul>
      <Notice error={error} meanings={MEANINGS} retry={again} />
      <More onPress={more} />
    </>
  );
}
