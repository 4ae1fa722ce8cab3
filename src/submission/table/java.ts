import type { LanguageEntry } from '../language-schema.ts';

const JVM = ['-XX:+UseSerialGC', '-XX:-UsePerfData', '-XX:ActiveProcessorCount=2', '-Djava.io.tmpdir=.'];

const JAVAC = [
  '{tool}',
  ...[...JVM, '-XX:TieredStopAtLevel=1'].map((flag) => `-J${flag}`),
  '-proc:none',
  '-nowarn',
  '-d',
  '.',
];

/** A byte that is not UTF-8 is read as this. */
const NOT_UTF8 = '\\ufffd';

function compileAs(encoding: string): string[] {
  const archive = '-J-XX:SharedArchiveFile={prepared}/javac.jsa';
  return [...JAVAC, archive, '-encoding', encoding, '-cp', '{classpath}', '-sourcepath', '', '{sources}'];
}

function printingOk(statements = '', imports = ''): string {
  return `${imports}class Main { public static void main(String[] args) { ${statements} System.out.println("ok"); } }\n`;
}

export const JAVA: LanguageEntry = {
  name: 'Java',
  extensions: ['.java'],
  tool: {
    names: ['javac'],
    install: 'a JDK (on Debian or Ubuntu: apt install default-jdk-headless)',
    version: ['-version'],
    locate: {
      arguments: ['-J-XshowSettings:properties', '-version'],
      pattern: 'java\\.home = (.+)',
      append: 'bin/javac',
    },
    readable: ['conf', 'jre', 'release'],
  },
  entryPattern: '\\bvoid\\s+main\\s*\\(',
  family: 'java',
  // An archive of javac's own classes halves its start-up.
  prepare: {
    files: {
      'Warm.java':
        'import java.util.*; class Warm { List<String> all = new ArrayList<>(); Runnable run = () -> all.add("" + all); }',
    },
    command: [...JAVAC, '-J-XX:ArchiveClassesAtExit=javac.jsa', 'Warm.java'],
  },
  // javac refuses a byte that is not in its encoding, even in a comment. Any file is valid Latin-1.
  build: [
    { command: compileAs('GBK'), when: NOT_UTF8 },
    { command: compileAs('ISO-8859-1'), when: NOT_UTF8 },
    { command: compileAs('UTF-8') },
  ],
  run: ['{bin}/java', ...JVM, '-Xmx{heapMb}m', '-Xss{stackKb}k', '-DONLINE_JUDGE=true', '-cp', '{classpath}', '{main}'],
  timeFactor: 2,
  memoryAllowanceMb: 128,
  outOfMemory:
    '(?:^|\\n)(?:Exception in thread "[^\\n]*" |Caused by: |Exception: )?java\\.lang\\.OutOfMemoryError(?:: | thrown)',
  selfTest: printingOk(),
  importTest: printingOk('', 'import {name};\n'),
  installAdvice: "add its jar to the problem's support files",
  features: [
    {
      name: 'JDK 25',
      pattern: '\\bvoid\\s+main\\s*\\(\\s*\\)|^void\\s+main\\b|\\bIO\\.(?:print|readln)',
      test: 'void main() { IO.println("ok"); }\n',
    },
    {
      name: 'JDK 21',
      pattern: '(\\.(?:get|add|remove)(?:First|Last)\\(|\\.reversed\\()',
      test: printingOk('java.util.List.of(1).getFirst();'),
    },
    {
      name: 'JDK 17',
      pattern: '(\\brecord [A-Z]\\w*|\\bcase [^:\\n]{1,80}->|""")',
      test: printingOk('record Pair(int a) {}'),
    },
  ],
};
