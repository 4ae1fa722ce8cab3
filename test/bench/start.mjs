import { inTurns, ms, row, run, TILEJUDGE, times } from './support.mjs';

export default function start() {
  const commands = [['--help'], ['solve', '8 6 7 2 5 4 3 x 1'], ['generate']];
  const [bare, ...figures] = inTurns(21, [
    () => run([process.execPath, '-e', '']).ms,
    ...commands.map((words) => () => run([...TILEJUDGE, ...words]).ms),
  ]);
  row('bare Node', ms(bare));
  for (const [index, words] of commands.entries())
    row(words.join(' '), `${ms(figures[index])}, ${times(figures[index], bare)}`);
}
