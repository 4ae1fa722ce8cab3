import { printable } from './wording.ts';

/** Text for an XML or HTML element. It is all ASCII, so it reads the same whatever encoding another judge assumes. */
export function xmlText(text: string): string {
  return printable(text).replace(/[&<>"]|\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);
}
