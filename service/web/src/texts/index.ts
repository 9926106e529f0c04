/** The page's texts. Each language is one file, and `check-texts.mjs` holds them to each other. */
import type { Language } from "harmonies-client";
import { load, save } from "../server/saved";
import en from "./en.json";
import ru from "./ru.json";

export type Key = keyof typeof en;
/** A text that depends on the number `n` has a form for each of the language's plural categories. */
type Text = string | Partial<Record<Intl.LDMLPluralRule, string>>;

const TEXTS: Record<Language, Record<Key, Text>> = { en, ru };
export const LANGUAGES = Object.keys(TEXTS) as Language[];

/** The one that was chosen, or else the first of the browser's that the page has. */
export let language: Language =
  [load<string>("language"), ...navigator.languages]
    .map((tag) => LANGUAGES.find((known) => known === tag?.split("-")[0]?.toLowerCase()))
    .find(Boolean) ?? "en";

export function chooseLanguage(chosen: Language): void {
  save("language", (language = chosen));
}

export function t(key: Key, values: Record<string, string | number> = {}, from = language): string {
  const text = TEXTS[from][key];
  const form =
    typeof text === "string" ? text : text[new Intl.PluralRules(from).select(Number(values["n"]))];
  return (form ?? "").replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

export function isKey(key: string): key is Key {
  return key in en;
}

const locale = () => (language === "en" ? "en-GB" : language);

export function list(items: readonly (string | number)[], type?: Intl.ListFormatType): string {
  return new Intl.ListFormat(locale(), { type }).format(items.map(String));
}

export function number(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(locale(), { useGrouping: false, ...options });
}

export function date(time: string, options?: Intl.DateTimeFormatOptions): string {
  return new Date(time).toLocaleString(locale(), { dateStyle: "medium", ...options });
}

export function moment(time: string): string {
  return date(time, { timeStyle: "short" });
}

export function percent(share: number): string {
  return number(share, { style: "percent" });
}

export function tenths(value: number): string {
  return number(value, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}
