const MAX_WORDS = 10;
const TEAM =
  /(^|[^\p{L}])(team|group|grp|gruppe|groupe|grupo|gruppo|groep|grupp|grupa|equipe|équipe|equipo|ryhmä|группа|команда)|[组組班]|グループ/iu;

/** Lower case, with no accents, spaces or punctuation. The vowel signs of Indic scripts are no accents, and stay. */
export function squashed(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, '');
}

export function wordsIn(name: string): string[] {
  return name
    .split(/[\s,._-]+/)
    .map(squashed)
    .filter(Boolean)
    .slice(0, MAX_WORDS);
}

/** The name with its words in each order that keeps them in a ring: "first last" and "last first". */
export function spellings(name: string): string[] {
  const words = wordsIn(name);
  return [...new Set(words.map((_, start) => [...words.slice(start), ...words.slice(0, start)].join('')))];
}

/** A nickname, a second surname or another order still leaves a word in common. */
export function couldBeSame(one: string, other: string): boolean {
  const shares = (a: string, b: string): boolean =>
    wordsIn(a).some((word) => word.length > 1 && squashed(b).includes(word));
  return squashed(one) === squashed(other) || shares(one, other) || shares(other, one);
}

export function soundsLikeTeam(name: string): boolean {
  return TEAM.test(name);
}
