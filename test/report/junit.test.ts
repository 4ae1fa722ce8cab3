import { expect, test } from 'vitest';
import { renderJunit } from '../../src/report/junit.ts';
import { reportOf, resultOf, testOf } from './reports.ts';

/** All that GitLab shows of each test that did not pass. */
function bodiesOf(changes: Parameters<typeof resultOf>[1]) {
  const xml = renderJunit(reportOf([resultOf('ada', changes)]));
  return [...xml.matchAll(/<(failure|error|skipped) [^>]*>([^<]*)<\/\1>/g)].map(([, tag, body]) => [tag, body]);
}

test('the body has the verdict and the message, and then the details', () => {
  const tests = [
    testOf({ message: 'Too long.', hints: ['A hint.'] }),
    testOf({ verdict: 'JE', message: 'No disk.', evidence: undefined }),
    testOf({ verdict: 'SKIP', evidence: undefined }),
    testOf({ verdict: 'AC' }),
  ];
  expect(bodiesOf({ tests })).toEqual([
    ['failure', 'WA: Too long.\nA hint.\nboard: 1 2 3 x 5 6 4 7 8'],
    ['error', 'JE: No disk.'],
    ['skipped', 'SKIP'],
  ]);
});

test("a failed build's body has the message and the compiler's output, as text", () => {
  expect(bodiesOf({ verdict: 'CE', message: 'No <b>\x01.', compilerOutput: 'a & b', tests: [] })).toEqual([
    ['failure', 'CE: No &lt;b&gt;\\x01.\na &amp; b'],
  ]);
});
