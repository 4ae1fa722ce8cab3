import type { LanguageEntry } from '../language-schema.ts';

const BUILD = ['{tool}', 'build', '-ldflags=-s -w', '-o', 'program'];

function printingOk(statements = '', imports = ''): string {
  return `package main\n\nimport "fmt"\n${imports}\nfunc main() { ${statements}fmt.Println("ok") }\n`;
}

export const GO: LanguageEntry = {
  name: 'Go',
  extensions: ['.go'],
  tool: {
    names: ['go'],
    install: 'Go (on Debian or Ubuntu: apt install golang-go)',
    version: ['version'],
    locate: { arguments: ['env', 'GOROOT'], append: 'bin/go' },
    readable: ['pkg', 'src', 'go.env', 'VERSION'],
  },
  family: 'go',
  entryPattern: '\\bfunc\\s+main\\s*\\(',
  // Go compiles its standard library on first use.
  prepare: {
    files: {},
    command: ['{tool}', 'build', 'bufio', 'container/heap', 'container/list', 'fmt', 'sort', 'strings'],
    copy: '.cache',
  },
  build: [{ command: [...BUILD, '{sources}'] }, { command: [...BUILD, '-modfile={plainModule}', '{sources}'] }],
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
  hasSystemHeap: true,
  selfTest: printingOk(),
  importTest: printingOk('', 'import _ "{name}"\n'),
  features: [
    { name: 'Go 1.21', pattern: '(?<![\\w.]|func )(min|max|clear)\\(', test: printingOk('_ = min(1, 2); ') },
    { name: 'Go 1.22', pattern: '\\b(range) (?:\\d|len\\(|[a-zA-Z] \\{)', test: printingOk('for range 1 {}; ') },
  ],
};
