import type { Language } from "harmonies-client";
import { render } from "preact";
import { chooseLanguage, language } from "../texts";
import { Console } from "./Console";

/** Gives the function that takes it away again. */
export function show(place: HTMLElement, wanted: Language): () => void {
  if (wanted !== language) chooseLanguage(wanted);
  render(<Console />, place);
  return () => render(null, place);
}
