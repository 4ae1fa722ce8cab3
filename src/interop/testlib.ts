import { xmlText } from '../core/xml-text.ts';
import { describeRuling, type Ruling } from './validator/protocol.ts';

export const TESTLIB_EXIT = { accepted: 0, 'wrong-answer': 1, 'presentation-error': 2, fail: 3 } as const;

const OUTCOMES = { AC: 'accepted', WA: 'wrong-answer', JE: 'fail' } as const;

export function testlibOutcome({ verdict, reason }: Ruling): keyof typeof TESTLIB_EXIT {
  return reason === 'malformed' ? 'presentation-error' : OUTCOMES[verdict];
}

export function testlibXml(ruling: Ruling): string {
  // The spaces around = are testlib's, and a caller may match them as text.
  const result = `<result outcome = "${testlibOutcome(ruling)}">${xmlText(describeRuling(ruling))}</result>`;
  return `<?xml version="1.0" encoding="UTF-8"?>${result}\n`;
}
