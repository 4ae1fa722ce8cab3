// Calls a student's JavaScript or TypeScript as a plan says. It is bundled by itself, and runs inside the sandbox on
// the one script that the build has made of the student's files.

import { appendFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import { type AnyNode, parse } from 'acorn';
import { LINE_MARK, MISSING, QUIET, RECORD_MARK, RESULT_FILE, type Step } from '../../core/plan.ts';

/** The judge puts this in front of the bundle. */
declare const SETTINGS: { readonly names: readonly string[]; readonly prelude: string };

type Members = Record<string, unknown>;
type Callable = (...operands: unknown[]) => unknown;

const DEFINITIONS =
  /^(FunctionDeclaration|ClassDeclaration|(Arrow)?FunctionExpression|ClassExpression|ObjectExpression)$/;
const [scriptPath, manner] = process.argv.splice(2);
const resultFile = resolve(RESULT_FILE);
const plan = readFileSync(0, 'utf8');
const scope = globalThis as Members;
const ownModule = { exports: {} as Members };
/** What failed while the code was loaded. It matters only if the call fails too. */
const loadErrors: unknown[] = [];
const declared: string[] = [];

class Missing extends Error {}

function namesDeclaredBy(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => ('name' in id ? id.name : []));
  return (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id ? [node.id.name] : [];
}

function isDefinition(node: AnyNode): boolean {
  if (node.type === 'VariableDeclaration') return node.declarations.every(({ init }) => !init || isDefinition(init));
  if (node.type === 'ExpressionStatement') return isDefinition(node.expression);
  return node.type === 'AssignmentExpression' ? isDefinition(node.right) : DEFINITIONS.test(node.type);
}

/** Runs each statement by itself. One that runs the code that the plan calls is put off until its value is needed. */
function load(source: string): void {
  const statements = parse(source, { ecmaVersion: 'latest', allowReturnOutsideFunction: true, locations: true }).body;
  const wordsIn = ({ start, end }: AnyNode): string[] => source.slice(start, end).match(/[\w$]+/g) ?? [];
  const reaching = new Set([...SETTINGS.names, 'exit', 'stdin']);
  const reaches = (node: AnyNode): boolean => wordsIn(node).some((word) => reaching.has(word));
  for (let before = 0; before < reaching.size;) {
    before = reaching.size;
    for (const name of statements.filter(reaches).flatMap(namesDeclaredBy)) reaching.add(name);
  }
  const run = ({ start, end, loc }: AnyNode): void => {
    try {
      runInThisContext(source.slice(start, end), { filename: scriptPath, lineOffset: (loc?.start.line ?? 1) - 1 });
    } catch (error) {
      loadErrors.push(error);
    }
  };
  const putOff = (node: AnyNode, name: string): void => {
    const set = (value: unknown): unknown => Object.defineProperty(scope, name, { value, writable: true });
    const get = (): unknown => {
      set(undefined);
      run(node);
      return scope[name];
    };
    Reflect.defineProperty(scope, name, { get, set, configurable: true });
  };
  const isHoisted = ({ type }: AnyNode): number => Number(type === 'FunctionDeclaration');
  for (const node of statements.toSorted((a, b) => isHoisted(b) - isHoisted(a))) {
    if (isDefinition(node)) declared.push(...namesDeclaredBy(node));
    if (isDefinition(node) || !reaches(node)) run(node);
    else for (const name of namesDeclaredBy(node)) putOff(node, name);
  }
}

function isClass(value: unknown): value is new (...operands: unknown[]) => Members {
  return (
    typeof value === 'function' && (/^class\b/.test(String(value)) || Object.keys(value.prototype ?? {}).length > 0)
  );
}

/** What has a member of this name: the script itself, its exports, or one of its classes. */
function ownerOf(name: string): Members {
  const owners = [scope, ownModule.exports, ...declared.map((each) => scope[each])] as (Members | undefined)[];
  const owner = owners.find((each) => each?.[name] !== undefined);
  const type = (owners as unknown[]).filter(isClass).find(({ prototype }) => name in prototype);
  if (!owner && !type) throw new Missing(name);
  return owner ?? new (type as new () => Members)();
}

function textOf(value: unknown, show: string): string {
  if (typeof value !== 'object' || value === null) return String(value ?? null);
  if (show in value) return textOf(((value as Members)[show] as Callable).call(value), show);
  if (Symbol.iterator in value)
    return `[${Array.from(value as Iterable<unknown>, (item) => textOf(item, show)).join(', ')}]`;
  if (value.toString !== Object.prototype.toString) return `\n${value}\n`;
  // A link to another object, such as a node's parent, is left out.
  const fields = Object.entries(value).filter(([, item]) => typeof item !== 'object' || Array.isArray(item));
  return fields.map(([key, item]) => `\n${key}: ${textOf(item, show)}`).join('');
}

const [[, , show], ...lines] = plan.split('\n').map((line) => line.split('\t'));
const known = new Map<string, unknown>();

function evaluate(index: string): unknown {
  const [kind, text, ...operands] = lines[Number(index)] as [Step['kind'], string, ...string[]];
  if (kind === 'text') return text.replaceAll(LINE_MARK, '\n');
  if (kind === 'number' || kind === 'constant') return JSON.parse(text);
  if (kind === 'tiles') return JSON.parse(`[${text}]`);
  if (kind === 'rows') return JSON.parse(`[[${text.replaceAll(';', '],[')}]]`);
  if (known.has(index)) return known.get(index);
  const owner = (kind === 'name' || kind === 'call' ? ownerOf(text) : evaluate(operands.shift() as string)) as Members;
  // A search that finds nothing returns null, and so does all that is asked of that.
  let value = owner?.[text];
  if (owner && value === undefined) throw new Missing(text);
  if (owner && (kind === 'call' || kind === 'method'))
    value = isClass(value)
      ? new value(...operands.map(evaluate))
      : (value as Callable).apply(owner, operands.map(evaluate));
  known.set(index, value);
  return value;
}

async function recordOf(name: string, [choice, ...others]: readonly string[]): Promise<string> {
  try {
    return `${name}\n${textOf(await evaluate(choice), show)}`;
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    return others.length > 0 ? recordOf(name, others) : `${MISSING}\n${error.message}`;
  }
}

async function follow(): Promise<void> {
  const { write } = process.stdout;
  process.stdout.write = () => true;
  const paths = { __filename: scriptPath, __dirname: dirname(scriptPath) };
  Object.assign(scope, { ...paths, require: createRequire(scriptPath), module: ownModule, exports: ownModule.exports });
  runInThisContext(SETTINGS.prelude);
  load(readFileSync(scriptPath, 'utf8'));
  if (manner !== QUIET) process.stdout.write = write;
  for (const [, name, ...choices] of lines.filter(([kind]) => kind === 'result')) {
    const record = await recordOf(name, choices);
    appendFileSync(resultFile, RECORD_MARK + record);
    if (record.startsWith(`${MISSING}\n`) || record === 'solvable\nfalse') break;
  }
}

follow().then(
  () => process.exit(0),
  (error: unknown) => {
    for (const earlier of loadErrors.slice(0, 10)) console.error(`While the code was loaded: ${earlier}`);
    console.error(error);
    process.exit(1);
  },
);
