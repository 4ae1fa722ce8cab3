import type { LanguageEntry, ToolEntry } from './language-schema.ts';

// docs/languages.md explains each key and {placeholder}.

/** Static programs start three times as fast, and gold links them in half the time. Old glibc breaks their threads. */
function fastLinking(language: string, body: string): ToolEntry['extras'] {
  const input = `#include <features.h>\n#if __GLIBC_MINOR__ < 34\n#error\n#endif\nint main(void) { ${body} }\n`;
  return ['-static', '-fuse-ld=gold'].map((flag) => ({ flags: [flag], trial: ['-x', language, '-'], input }));
}

const C_FLAGS = ['-O2', '-pipe', '-pthread', '-DONLINE_JUDGE'];
const C_OUTPUT = ['-I{includes}', '-o', 'program', '{sources}', '{extras}', '-lm'];
const C_MAIN = '\\bmain\\s*\\([^;{}()]{0,200}\\)\\s*(->\\s*int\\s*)?(try\\s*)?\\{';

/** What older compilers and the Windows judges let code take for granted. */
function cppFallback(standard: string, ...moreHeaders: string[]): NonNullable<LanguageEntry['build']>[number] {
  const headers = ['cstdio', 'cstdlib', 'cstring', 'climits', ...moreHeaders];
  return {
    command: [
      '{tool}',
      `-std=${standard}`,
      '-fpermissive',
      '-D__int64=long long',
      ...headers.flatMap((name) => ['-include', name]),
      ...C_FLAGS,
      ...C_OUTPUT,
    ],
    note: `It did not compile as gnu++17, so it was built as ${standard} with ${headers.map((name) => `<${name}>`).join(', ')} included.`,
  };
}

const NODE = ['{node}', '--max-old-space-size={heapMb}', '--max-semi-space-size=8', '--stack-size={stackKb}'];
const NODE_TRAITS = {
  layout: 'node' as const,
  timeFactor: 3,
  memoryAllowanceMb: 96,
  // Some builds of Node refuse to start if they may not read this file.
  environment: { OPENSSL_CONF: '/dev/null' },
  outOfMemory: 'heap out of memory|Array buffer allocation failed',
  selfTest: "console.log('ok');\n",
};
const ESBUILD = ['{esbuild}', '{entry}', '--bundle', '--platform=node', '--target=node20', '--log-level=error'];
const REQUIRE_IN_MODULE =
  "import{createRequire as __require_from}from'node:module';var require=__require_from(import.meta.url);";

const JVM = ['-XX:+UseSerialGC', '-XX:-UsePerfData', '-XX:ActiveProcessorCount=2', '-Djava.io.tmpdir=.'];

const JAVAC = [
  '{tool}',
  ...[...JVM, '-XX:TieredStopAtLevel=1'].map((flag) => `-J${flag}`),
  '-proc:none',
  '-nowarn',
  '-encoding',
  'UTF-8',
  '-d',
  '.',
];

export const BUILT_IN_LANGUAGES: Readonly<Record<string, LanguageEntry>> = {
  c: {
    name: 'C',
    extensions: ['.c'],
    tool: {
      names: ['gcc', 'clang'],
      install: 'gcc (on Debian or Ubuntu: apt install gcc)',
      extras: fastLinking('c', 'return 0;'),
    },
    entryPattern: C_MAIN,
    layout: 'c',
    build: [
      { command: ['{tool}', '-std=gnu17', ...C_FLAGS, ...C_OUTPUT] },
      {
        command: [
          '{tool}',
          '-std=gnu99',
          '-fgnu89-inline',
          '-fcommon',
          '-Wno-implicit',
          '-D__int64=long long',
          ...C_FLAGS,
          ...C_OUTPUT,
        ],
        note: 'It did not compile as gnu17, so it was built as gnu99 with the older rules for declarations.',
      },
    ],
    run: ['{build}/program'],
    selfTest: '#include <stdio.h>\nint main(void) { puts("ok"); return 0; }\n',
  },
  cpp: {
    name: 'C++',
    extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
    tool: {
      names: ['g++', 'clang++'],
      install: 'g++ (on Debian or Ubuntu: apt install g++)',
      extras: fastLinking('c++', 'try { throw 0; } catch (int code) { return code; }'),
    },
    entryPattern: C_MAIN,
    // Parsing this header is most of a contest solution's build. g++ uses the precompiled one wherever it fits.
    prepare: {
      when: 'bits/stdc\\+\\+\\.h',
      files: { 'bits/stdc++.h': '#include_next <bits/stdc++.h>\n' },
      command: ['{tool}', '-std=gnu++17', ...C_FLAGS, '-w', '-x', 'c++-header', 'bits/stdc++.h'],
    },
    layout: 'c',
    build: [
      { command: ['{tool}', '-std=gnu++17', '-I{prepared}', ...C_FLAGS, ...C_OUTPUT] },
      cppFallback('gnu++11'),
      cppFallback('gnu++98'),
      cppFallback('gnu++20', 'algorithm', 'cstdint'),
    ],
    run: ['{build}/program'],
    outOfMemory: 'std::bad_alloc',
    selfTest: '#include <cstdio>\nint main() { std::puts("ok"); }\n',
  },
  java: {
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
    layout: 'java',
    // An archive of javac's own classes halves its start-up.
    prepare: {
      files: {
        'Warm.java':
          'import java.util.*; class Warm { List<String> all = new ArrayList<>(); Runnable run = () -> all.add("" + all); }',
      },
      command: [...JAVAC, '-J-XX:ArchiveClassesAtExit=javac.jsa', 'Warm.java'],
    },
    build: [
      {
        command: [
          ...JAVAC,
          '-J-XX:SharedArchiveFile={prepared}/javac.jsa',
          '-cp',
          '{classpath}',
          '-sourcepath',
          '',
          '{sources}',
        ],
      },
    ],
    run: [
      '{bin}/java',
      ...JVM,
      '-Xmx{heapMb}m',
      '-Xss{stackKb}k',
      '-DONLINE_JUDGE=true',
      '-cp',
      '{classpath}',
      '{main}',
    ],
    timeFactor: 2,
    memoryAllowanceMb: 128,
    outOfMemory: 'java\\.lang\\.OutOfMemoryError',
    selfTest: 'class Main { public static void main(String[] args) { System.out.println("ok"); } }\n',
  },
  python: {
    name: 'Python',
    extensions: ['.py'],
    tool: {
      names: ['python3', 'python'],
      install: 'Python 3 (on Debian or Ubuntu: apt install python3)',
      locate: { arguments: ['-I', '-c', 'import sys; print(sys.executable)'] },
      readable: ['pyvenv.cfg'],
    },
    build: [
      {
        command: [
          '{tool}',
          '-I',
          '-S',
          '-c',
          "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
          '{entry}',
        ],
      },
    ],
    layout: 'python',
    // A statement at the top level that does something.
    entryPattern: '^((if|for|while|with|try)\\b|[\\w.]+\\()',
    run: ['{tool}', '-B', '{build}/{entry}'],
    environment: { PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONPATH: '{build}', OPENBLAS_NUM_THREADS: '1' },
    timeFactor: 5,
    memoryAllowanceMb: 32,
    outOfMemory: 'MemoryError',
    selfTest: "print('ok')\n",
  },
  javascript: {
    name: 'JavaScript',
    extensions: ['.js', '.mjs', '.cjs'],
    build: [{ command: ['{node}', '--check', '{entry}'] }],
    run: [...NODE, '{build}/{entry}'],
    ...NODE_TRAITS,
  },
  typescript: {
    name: 'TypeScript',
    extensions: ['.ts', '.mts', '.cts'],
    build: [
      { command: [...ESBUILD, '--outfile=program.js', '--log-override:empty-import-meta=error'] },
      { command: [...ESBUILD, '--outfile=program.js', '--format=esm', `--banner:js=${REQUIRE_IN_MODULE}`] },
    ],
    run: [...NODE, '{build}/program.js'],
    ...NODE_TRAITS,
  },
  rust: {
    name: 'Rust',
    extensions: ['.rs'],
    tool: {
      names: ['rustc'],
      install: 'rustc (with rustup, or on Debian or Ubuntu: apt install rustc)',
      locate: { arguments: ['--print', 'sysroot'], append: 'bin/rustc' },
    },
    layout: 'rust',
    entryPattern: '\\bfn\\s+main\\s*\\(',
    build: [
      {
        command: [
          '{tool}',
          '--edition=2021',
          '-O',
          '-Cstrip=debuginfo',
          '--crate-name=program',
          '-o',
          'program',
          '{entry}',
        ],
      },
    ],
    run: ['{build}/program'],
    outOfMemory: 'memory allocation of \\d+ bytes failed',
    selfTest: 'fn main() { println!("ok"); }\n',
  },
  go: {
    name: 'Go',
    extensions: ['.go'],
    tool: {
      names: ['go'],
      install: 'Go (on Debian or Ubuntu: apt install golang-go)',
      version: ['version'],
      locate: { arguments: ['env', 'GOROOT'], append: 'bin/go' },
      readable: ['pkg', 'src', 'go.env', 'VERSION'],
    },
    layout: 'go',
    entryPattern: '\\bfunc\\s+main\\s*\\(',
    // Go compiles its standard library on first use.
    prepare: {
      files: {},
      command: ['{tool}', 'build', 'bufio', 'container/heap', 'container/list', 'fmt', 'sort', 'strings'],
      copy: '.cache',
    },
    build: [{ command: ['{tool}', 'build', '-ldflags=-s -w', '-o', 'program', '{sources}'] }],
    run: ['{build}/program'],
    environment: {
      CGO_ENABLED: '0',
      GOTOOLCHAIN: 'local',
      GOPROXY: 'off',
      GOFLAGS: '-buildvcs=false',
      GOCACHE: '{build}/.cache',
      GOMAXPROCS: '2',
      GOMEMLIMIT: '{heapMb}MiB',
    },
    timeFactor: 2,
    memoryAllowanceMb: 16,
    outOfMemory: 'runtime: out of memory',
    selfTest: 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println("ok") }\n',
  },
  executable: { name: 'Executable', extensions: [], run: ['{build}/{entry}'], selfTest: '#!/bin/sh\necho ok\n' },
};
