// Asking the engine for a sentence, in a language and with the players' names.

import { phrase, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import { json, plain } from "./json.js";

/** English or Russian. */
export type Language = "en" | "ru";

/** The players' names by seat. A seat with none, or a blank one, is called by its number. */
export type Names = readonly (string | null | undefined)[] | null;

const MAX_SEATS = 255;

/** @internal */
export function namesText(names: unknown): string {
  if (names === null) return "[]";
  if (!Array.isArray(names) || names.length > MAX_SEATS) {
    throw wrongType("names", `an array of at most ${MAX_SEATS} strings`, names);
  }
  const tidy = (name: unknown) => (typeof name === "string" ? name.toWellFormed() : (name ?? null));
  return json(
    "names",
    Array.from({ length: names.length }, (_, seat) => tidy(names[seat])),
  );
}

/** @internal The sentence for data of a known kind. */
export function describeAs(
  kind: "refusal" | "notation" | "any",
  data: unknown,
  language: Language = "en",
  names: Names = null,
): string {
  const code = phrase("language", language);
  const text = json("the subject", plain("the subject", data));
  return engine().describe(kind, text, code, namesText(names));
}
