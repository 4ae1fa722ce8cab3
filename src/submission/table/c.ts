import type { LanguageEntry, ToolEntry } from '../language-schema.ts';

/** Threads are what a static program most often loses: old glibc breaks them, and so does a C++ library built on it. */
const C_TRIAL = `#include <pthread.h>
#if __GLIBC_MINOR__ < 34
#error
#endif
static void *work(void *given) { return given; }
int main(void) { pthread_t thread; return pthread_create(&thread, 0, work, 0) || pthread_join(thread, 0); }
`;
const CPP_TRIAL = `#include <future>
#if __GLIBC_MINOR__ < 34
#error
#endif
static int work() { throw 0; }
int main() { try { std::async(std::launch::async, work).get(); } catch (int code) { return code; } return 1; }
`;

/** Static programs start three times as fast, and gold links them in half the time. */
function fastLinking(language: string, input: string): ToolEntry['extras'] {
  return ['-static', '-fuse-ld=gold'].map((flag) => ({
    flags: [flag],
    trial: ['-pthread', '-x', language, '-'],
    input,
  }));
}

const C_FLAGS = ['-O2', '-pipe', '-pthread', '-DONLINE_JUDGE'];
const C_OUTPUT = ['{standIns}', '-I{includes}', '-o', 'program', '{sources}', '{extras}', '-lm'];
const C_MAIN = '\\b(_t)?main\\s*\\([^;{}()]{0,200}\\)\\s*(->\\s*int\\s*)?(try\\s*)?(\\{|\\w[^{}()]{0,200}\\{)';
/** GCC 14 made errors of these, and Clang 16 before it. */
const OLD_C = ['-fpermissive', '-Wno-implicit', '-Wno-int-conversion', '-Wno-incompatible-pointer-types'];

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

const INSTALL_ADVICE = 'install the package that has it (on Debian or Ubuntu: apt-file search {name})';

export const C: LanguageEntry = {
  name: 'C',
  extensions: ['.c'],
  tool: {
    names: ['gcc', 'clang'],
    install: 'gcc (on Debian or Ubuntu: apt install gcc)',
    extras: fastLinking('c', C_TRIAL),
    inspect: [['-print-prog-name=cc1']],
  },
  entryPattern: C_MAIN,
  family: 'c',
  build: [
    { command: ['{tool}', '-std=gnu17', ...C_FLAGS, ...C_OUTPUT] },
    {
      command: [
        '{tool}',
        '-std=gnu99',
        '-fgnu89-inline',
        '-fcommon',
        ...OLD_C,
        '-D__int64=long long',
        ...C_FLAGS,
        ...C_OUTPUT,
      ],
      note: 'It did not compile as gnu17, so it was built as gnu99 with the older rules for declarations.',
    },
    {
      command: ['{tool}', '-std=gnu2x', '-include', 'stdbool.h', ...C_FLAGS, ...C_OUTPUT],
      note: 'It did not compile as gnu17, so it was built as C23.',
    },
  ],
  run: ['{build}/program'],
  selfTest: '#include <stdio.h>\nint main(void) { puts("ok"); return 0; }\n',
  importTest: '#include <stdio.h>\n#include <{name}>\nint main(void) { puts("ok"); return 0; }\n',
  installAdvice: INSTALL_ADVICE,
};

export const CPP: LanguageEntry = {
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
  tool: {
    names: ['g++', 'clang++'],
    install: 'g++ (on Debian or Ubuntu: apt install g++)',
    extras: fastLinking('c++', CPP_TRIAL),
    inspect: [['-print-prog-name=cc1plus']],
  },
  entryPattern: C_MAIN,
  // Parsing this header is most of a contest solution's build. g++ uses the precompiled one wherever it fits.
  prepare: {
    when: 'bits/stdc\\+\\+\\.h',
    files: { 'bits/stdc++.h': '#include_next <bits/stdc++.h>\n' },
    command: ['{tool}', '-std=gnu++17', ...C_FLAGS, '-w', '-x', 'c++-header', 'bits/stdc++.h'],
  },
  family: 'c',
  build: [
    { command: ['{tool}', '-std=gnu++17', '-I{prepared}', ...C_FLAGS, ...C_OUTPUT] },
    cppFallback('gnu++11'),
    cppFallback('gnu++98'),
    cppFallback('gnu++20', 'algorithm', 'cstdint'),
    cppFallback(
      'gnu++2b',
      'algorithm',
      'cstdint',
      'cmath',
      'ctime',
      'cassert',
      'string',
      'vector',
      'functional',
      'limits',
      'memory',
    ),
  ],
  run: ['{build}/program'],
  outOfMemory: 'std::bad_alloc',
  hasSystemHeap: true,
  selfTest: '#include <cstdio>\nint main() { std::puts("ok"); }\n',
  importTest: '#include <cstdio>\n#include <{name}>\nint main() { std::puts("ok"); }\n',
  installAdvice: INSTALL_ADVICE,
};
