// Both validators of a Kattis package. This is bundled by itself, and needs only Node on the judge's host.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { checkOutput, describeCheck } from '../../contract/check.ts';
import { readInput } from '../../contract/input.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { describeRuling, KATTIS_EXIT, type Ruling, writeFeedback } from './protocol.ts';
import { readReference } from './reference.ts';
import { SETTINGS_FILE, type Settings } from './settings.ts';
import { validateInput } from './validate-input.ts';

async function ruleOnInput(settings: Settings): Promise<Ruling> {
  const text = (await buffer(process.stdin)).toString();
  try {
    validateInput(settings, text);
    return { verdict: 'AC' };
  } catch (error) {
    if (error instanceof InputError) return { verdict: 'WA', message: error.message };
    throw error;
  }
}

async function ruleOnOutput(settings: Settings, [input, answer, feedback]: readonly string[]): Promise<Ruling> {
  if (feedback === undefined) throw new InputError('Usage: run input answer feedback_dir < output');
  const output = legacyHookDecode(await buffer(process.stdin));
  const tasks = readInput(settings.input, settings.goal, readFileSync(input, 'utf8'), input);
  const check = checkOutput(settings, readReference(settings, tasks, readFileSync(answer, 'utf8'), answer), output);
  const ruling = { ...check, message: describeCheck(check) };
  writeFeedback(feedback, ruling);
  return ruling;
}

async function rule([role, ...paths]: readonly string[]): Promise<Ruling> {
  const settings: Settings = JSON.parse(readFileSync(join(__dirname, SETTINGS_FILE), 'utf8'));
  return role === 'input' ? ruleOnInput(settings) : ruleOnOutput(settings, paths);
}

const role = process.argv[2];
void rule(process.argv.slice(2))
  .catch((error: unknown): Ruling => ({ verdict: 'JE', message: messageOf(error) }))
  .then((ruling) => {
    // A wrong output has its message in the feedback folder already.
    const isUntold = ruling.verdict === 'JE' || (ruling.verdict === 'WA' && role === 'input');
    if (isUntold) console.error(describeRuling(ruling));
    process.exitCode = KATTIS_EXIT[ruling.verdict];
  });
