import type { LanguageEntry } from '../language-schema.ts';

/** Its own libraries, even from a venv, and the folders of its packages. A run has another home, so it is told the user's. */
const FOLDERS = `import os, site, sys
print(os.path.dirname(os.__file__), os.path.join(sys.base_prefix, 'lib'), *site.getsitepackages(), sep='\\n')
print(getattr(sys, '_base_executable', ''))
if site.ENABLE_USER_SITE and os.path.isdir(site.getusersitepackages()):
    print(site.getusersitepackages(), 'PYTHONUSERBASE=' + site.getuserbase(), sep='\\n')`;

function interpreter(names: string[], install: string): LanguageEntry['tool'] {
  return {
    names,
    install,
    locate: { arguments: ['-I', '-c', 'import sys; print(sys.executable)'] },
    readable: ['pyvenv.cfg'],
    inspect: [['-c', FOLDERS]],
  };
}

export const PYTHON: LanguageEntry = {
  name: 'Python',
  extensions: ['.py'],
  tool: interpreter(['python3', 'python'], 'Python 3 (on Debian or Ubuntu: apt install python3)'),
  build: [
    {
      command: [
        '{tool}',
        '-I',
        '-S',
        '-c',
        "import sys; sys.tracebacklimit = 0; [compile(open(p, 'rb').read(), p, 'exec') for p in sys.argv[1:]]",
        '{sources}',
      ],
    },
  ],
  family: 'python',
  // A statement at the top level that does something.
  entryPattern: '^((if|for|while|with|try)\\b|[\\w.]+ ?\\(|print |[\\w, ]+=.*\\b(input|stdin|main)\\b)',
  run: ['{tool}', '-B', '{start}'],
  environment: { PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONPATH: '{modulePath}', OPENBLAS_NUM_THREADS: '1' },
  timeFactor: 5,
  memoryAllowanceMb: 32,
  // The last line of a traceback names the exception.
  outOfMemory: '(?:^|\\n)[\\w.]*MemoryError\\b.*\\s*$',
  hasSystemHeap: true,
  selfTest: "print('ok')\n",
  importTest: "import {name}\nprint('ok')\n",
  installAdvice: 'python3 -m pip install {name}',
  features: [
    {
      name: 'Python 2',
      // Print statements and no call of print, or else a function that Python 3 dropped.
      pattern: '^(?<![^])(?![^]*\\bprint\\()[^]*?\\b(print )[\\w"\']|\\b(raw_input|xrange)\\(',
      test: "print 'ok'\n",
    },
    { name: 'Python 3.7', pattern: '\\btime\\.(clock)\\(', test: "import time\ntime.clock()\nprint('ok')\n" },
    {
      name: 'Python 3.12',
      pattern: '(\\bf"[^"\\n]{0,200}\\{[^}"\\n]{0,80}"|\\bf\'[^\'\\n]{0,200}\\{[^}\'\\n]{0,80}\')',
      test: 'print(f"{"ok"}")\n',
    },
    { name: 'Python 3.10', pattern: '^[ \\t]*(match [^=\\n]{1,200}:)', test: "match 1:\n    case 1: print('ok')\n" },
  ],
};

/** Its compiler and its collector need more room than CPython does. */
export const PYPY: LanguageEntry = {
  ...PYTHON,
  name: 'PyPy',
  tool: interpreter(['pypy3', 'pypy'], 'PyPy 3 (on Debian or Ubuntu: apt install pypy3)'),
  // The nursery is otherwise sized by the processor's cache, which can be hundreds of megabytes.
  environment: { ...PYTHON.environment, PYPY_GC_NURSERY: '4MB' },
  installAdvice: 'pypy3 -m pip install {name}',
  timeFactor: 3,
  memoryAllowanceMb: 128,
};
