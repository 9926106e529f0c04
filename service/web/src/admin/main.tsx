import type { Catalog, Language } from "harmonies-client";
import { render } from "preact";
import { CatalogContext } from "../server/catalog";
import { chooseLanguage, language } from "../texts";
import { Console } from "./Console";

/** Gives the function that takes it away again. */
export function show(place: HTMLElement, wanted: Language, catalog: Catalog): () => void {
  if (wanted !== language) chooseLanguage(wanted);
  render(
    <CatalogContext.Provider value={catalog}>
      <Console />
    </CatalogContext.Provider>,
    place,
  );
  return () => render(null, place);
}
