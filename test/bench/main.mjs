// `npm run bench -- [SECTION...]`. docs/performance.md describes the method.
const SECTIONS = [
  'start',
  'runner',
  'fairness',
  'languages',
  'solver',
  'grade',
  'week',
  'practice',
  'queue',
  'commands',
];

const chosen = process.argv.slice(2).filter((word) => SECTIONS.includes(word));
for (const section of chosen.length > 0 ? chosen : SECTIONS) {
  console.log(section);
  await (await import(`./${section}.mjs`)).default();
}
