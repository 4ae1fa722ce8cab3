/** `1 move`, `2,000 moves`. */
export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : many}`;
}

/** Thousands separators, without the start-up cost of Intl. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/\B(?<!\.\d*)(?=(\d{3})+$)/g, ',');
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** After a letter of a script such as Persian or Hindi, or an emoji, a joiner is part of the spelling. */
const INVISIBLE =
  /[^\P{Cc}\n\t]|(?!(?<=[^\P{L}a-zA-Z]|[\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])[\u200c\u200d])[\p{Cf}\p{Cs}\u2028\u2029\ufffe\uffff]/gu;

/** Spells out control and direction characters, so that a stranger's text cannot steer a terminal or break a file. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(INVISIBLE, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u{${code}}`;
  });
}

export function oneLine(text: string): string {
  return printable(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
}

export function quoted(text: string, length = 40): string {
  return `"${oneLine(clip(text, length))}"`;
}

/** The first few names, and how many more there are. */
export function listed(names: readonly string[], most = 10, separator = ', '): string {
  const rest = names.length - most;
  return names.slice(0, most).map(oneLine).join(separator) + (rest > 0 ? ` and ${rest} more` : '');
}
