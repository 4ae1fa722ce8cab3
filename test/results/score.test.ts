import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoresOf } from '../../src/results/score.ts';
import { verdictOf } from '../../src/results/verdicts.ts';

const anyGroup = fc.record({
  points: fc.integer({ min: 0, max: 100 }),
  scoring: fc.constantFrom('per-test', 'all-or-nothing'),
  verdicts: fc.array(fc.constantFrom('AC', 'AC', 'AC', 'AC', 'WA', 'TLE', 'SKIP', 'JE'), {
    minLength: 1,
    maxLength: 4,
  }),
});

test('a score is the sum of its groups, and a failure of the judge is never a zero', () =>
  fc.assert(
    fc.property(fc.array(anyGroup, { minLength: 1, maxLength: 3 }), (drawn) => {
      const groups = drawn.map((group, index) => ({ ...group, name: `g${index}`, hidden: false }));
      const tests = groups.flatMap(({ name, verdicts }) => verdicts.map((verdict) => ({ group: name, verdict })));
      const { score, groups: parts } = scoresOf(groups, { verdict: verdictOf(tests), tests });
      if (tests.some(({ verdict }) => verdict === 'JE') || tests.every(({ verdict }) => verdict === 'SKIP')) {
        expect([score, ...parts.map((part) => part.score)].filter((value) => value !== null)).toEqual([]);
        return;
      }
      const expected = groups.map(({ points, scoring, verdicts }) => {
        const share = verdicts.filter((verdict) => verdict === 'AC').length / verdicts.length;
        return points * (scoring === 'per-test' ? share : Math.floor(share));
      });
      expect(parts.map((part) => part.score)).toEqual(expected);
      expect(score).toBeCloseTo(
        expected.reduce((sum, points) => sum + points),
        1,
      );
    }),
  ));
