// Programs that do nothing of use, in each language. The seed decides the code, and the disguise only how it looks.
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const braces = (head: (name: string, a: string, b: string) => string, declare: string) => ({
  comment: (text: string) => `/* ${text} */`,
  open: (name: string, a: string, b: string, local: string) => [`${head(name, a, b)} {`, `${declare} ${local} = 0;`],
  assign: (to: string, value: string) => `${to} = ${value};`,
  close: (_name: string, value: string) => [`return ${value};`, '}'],
});
const C = braces((name, a, b) => `int ${name}(int ${a}, int ${b})`, 'int');

export const SYNTAXES = {
  c: C,
  cpp: C,
  java: braces((name, a, b) => `static int ${name}(int ${a}, int ${b})`, 'int'),
  js: braces((name, a, b) => `function ${name}(${a}, ${b})`, 'let'),
  ts: braces((name, a, b) => `function ${name}(${a}: number, ${b}: number)`, 'let'),
  rs: braces((name, a, b) => `fn ${name}(mut ${a}: i64, mut ${b}: i64) -> i64`, 'let mut'),
  go: braces((name, a, b) => `func ${name}(${a} int, ${b} int) int`, 'var'),
  py: {
    comment: (text: string) => `# ${text}`,
    open: (name: string, a: string, b: string, local: string) => [`def ${name}(${a}, ${b}):`, `  ${local} = 0`],
    assign: (to: string, value: string) => `  ${to} = ${value}`,
    close: (_name: string, value: string) => [`  return ${value}`],
  },
  pas: {
    comment: (text: string) => `{ ${text} }`,
    open: (name: string, a: string, b: string, local: string) => [
      `function ${name}(${a}, ${b}: integer): integer;`,
      `var ${local}: integer; begin`,
    ],
    assign: (to: string, value: string) => `${to} := ${value};`,
    close: (name: string, value: string) => [`${name} := ${value}`, 'end;'],
  },
};

export function madeUpProgram(extension: keyof typeof SYNTAXES, seed: number, isDisguised = false, functions = 5) {
  const { comment, open, assign, close } = SYNTAXES[extension];
  const random = xoroshiro128plus(seed);
  random.jump();
  const pick = (choices: readonly string[]) => choices[uniformInt(random, 0, choices.length - 1)];
  const names = isDisguised ? ['Größe', 'MAX_depth', 'len'] : ['a', 'b', 'c'];
  const term = () => pick([...names, String(uniformInt(random, 1, 99))]);
  const sum = () => [term(), pick(['+', '-', '*']), term(), pick(['+', '-', '*']), term()].join(isDisguised ? '' : ' ');
  const value = () => (isDisguised ? `( ${sum()} )` : sum());
  const blocks = Array.from({ length: functions }, (_, index) => {
    const name = isDisguised ? `step_${functions - index}` : `f${index}`;
    const body = Array.from({ length: 12 }, () => assign(pick(names), value()));
    return [...open(name, names[0], names[1], names[2]), ...body, ...close(name, value())];
  });
  if (!isDisguised) return `${blocks.flat().join('\n')}\n`;
  const lines = blocks
    .reverse()
    .flat()
    .map((line, index) => `${line} ${comment(`it's my "line" ${index}`)}`);
  const text = `${lines.join('\r\n\r\n')}\r\n`;
  return extension === 'pas' ? text.toUpperCase() : text;
}
