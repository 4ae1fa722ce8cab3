import { JudgeError } from '../core/errors.ts';

export type Placeholders = Readonly<Record<string, string | readonly string[]>>;

/** Only known names are replaced, and in one pass, so a file name with braces in it stays as it is. */
export function fill(word: string, values: Placeholders): string {
  return word.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}

/** A word that holds a list's placeholder is repeated for each item. No shell ever sees the result. */
export function fillCommand(command: readonly string[], values: Placeholders): string[] {
  const words = command.flatMap((word) => {
    const name = Object.keys(values).find((key) => Array.isArray(values[key]) && word.includes(`{${key}}`));
    return name ? [...values[name]].map((item) => fill(word, { ...values, [name]: item })) : [fill(word, values)];
  });
  if (words.length === 0) throw new JudgeError('a command of the language table is empty');
  return words;
}
