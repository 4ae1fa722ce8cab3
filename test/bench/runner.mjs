import { join } from 'node:path';
import { boardsFile, compile, inTurns, measured, ms, row, run, sample, TILEJUDGE, times } from './support.mjs';

const FEW = 200;
const MANY = 5200;

export default function runner() {
  const loop = compile(join(import.meta.dirname, 'spawn-loop.c'));
  // Shallow boards and a static program make the run as short as it can be, so the judge's share is at its largest.
  const program = compile(sample('eight/accepted/astar.cpp'), '-static');
  const [few, many] = [FEW, MANY].map((count) => boardsFile(`${count}.boards`, count, '--depth', '1..10'));
  const further = (command) => () => (run(command(many)).ms - run(command(few)).ms) / (MANY - FEW);
  const judge = (level, jobs) =>
    further((boards) => [...TILEJUDGE, 'judge', program, '--boards', boards, '--isolation', level, '--jobs', jobs]);
  const [bare, namespaces, landlock, two] = inTurns(3, [
    further((boards) => [loop, program, boards]),
    judge('namespaces', '1'),
    judge('landlock', '1'),
    judge('namespaces', '2'),
  ]);
  row('each further test: bare C spawn loop', ms(bare));
  row('each further test: namespaces, one job', `${ms(namespaces)}, ${times(namespaces, bare)} the loop`);
  row('each further test: landlock, one job', `${ms(landlock)}, ${times(landlock, bare)} the loop`);
  row('each further test: namespaces, two jobs', `${ms(two)}, ${times(namespaces, two)} as fast as one`);
  const { peakMb } = measured(['judge', program, '--boards', boardsFile('large.boards', 10_000), '--json']);
  row("the judge's peak memory over 10,000 tests", `${peakMb.toFixed(0)} MB`);
}
