import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const WORK = mkdtempSync(join(tmpdir(), 'tilejudge-bench-'));
process.on('exit', () => rmSync(WORK, { recursive: true, force: true }));

// Extra certificates slow every start of Node, which would flatter the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;
process.env.TILEJUDGE_CACHE = join(WORK, 'cache');

/** Nothing is tuned to the boards, since each run draws its own. */
export const SEED = String(Date.now());
export const TILEJUDGE = [process.execPath, join(ROOT, 'dist/bundles/cli.cjs')];

export function write(name, content) {
  mkdirSync(dirname(join(WORK, name)), { recursive: true });
  writeFileSync(join(WORK, name), content);
  return join(WORK, name);
}

export function sample(path) {
  return join(ROOT, 'submissions', path);
}

export function run([program, ...words], { allow = [0], ...options } = {}) {
  const started = performance.now();
  const result = spawnSync(program, words, { encoding: 'utf8', maxBuffer: 2 ** 30, ...options });
  if (!allow.includes(result.status))
    throw new Error(`${program} ${words.join(' ')}\n${result.stderr}${result.stdout?.slice(0, 2000)}`);
  return { ms: performance.now() - started, stdout: result.stdout };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median of each measure, taken in turns so that noise falls on all alike. */
export function inTurns(rounds, measures) {
  const samples = Array.from({ length: rounds }, () => measures.map((measure) => measure()));
  return measures.map((_, index) => median(samples.map((round) => round[index])));
}

export function compile(source, ...flags) {
  const program = join(WORK, `${source.replace(/.*\/|\..*/g, '')}.bin`);
  run([source.endsWith('.c') ? 'gcc' : 'g++', '-O2', ...flags, source, '-o', program]);
  return program;
}

/** Runs tilejudge, and adds its own peak memory and CPU time. */
export function measured(words, options) {
  const figures = join(WORK, 'figures');
  const hook = write(
    'hook.cjs',
    `process.on('exit', () => { const fs = require('fs'); fs.writeFileSync(${JSON.stringify(figures)}, fs.readFileSync('/proc/self/status', 'utf8') + fs.readFileSync('/proc/self/stat', 'utf8')); });`,
  );
  const result = run([TILEJUDGE[0], '--require', hook, TILEJUDGE[1], ...words], options);
  const text = readFileSync(figures, 'utf8');
  const ticks = text.slice(text.lastIndexOf(')')).split(' ').slice(12, 14);
  return {
    ...result,
    peakMb: Number(/VmHWM:\s*(\d+)/.exec(text)[1]) / 1024,
    ownCpuMs: ticks.reduce((sum, tick) => sum + tick * 10, 0),
  };
}

export function boardsFile(name, count, ...flags) {
  return write(name, run([...TILEJUDGE, 'generate', '--count', String(count), '--seed', SEED + name, ...flags]).stdout);
}

export function row(what, figure) {
  console.log(`  ${what.padEnd(64)} ${figure}`);
}

export const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`;
export const times = (value, base) => `${(value / base).toFixed(2)}x`;
