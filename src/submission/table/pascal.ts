import type { LanguageEntry } from '../language-schema.ts';

const FPC = ['{tool}', '-O2', '-Sgic', '-Xs', '-l-', '-v0', '-vew', '-dONLINE_JUDGE', '-FE.', '-oprogram', '{entry}'];

export const PASCAL: LanguageEntry = {
  name: 'Pascal',
  extensions: ['.pas', '.pp', '.dpr', '.lpr'],
  tool: {
    names: ['fpc'],
    install: 'Free Pascal (on Debian or Ubuntu: apt install fp-compiler)',
    version: ['-iV'],
    inspect: [['-PB']],
    readable: ['etc/fpc.cfg'],
  },
  family: 'pascal',
  // Any file that is not a unit.
  entryPattern: '^(?<![^])(?!\\s*(unit|Unit|UNIT)\\b)',
  build: [
    { command: FPC },
    ...['objfpc', 'delphi', 'tp'].map((mode) => ({
      command: [...FPC, `-M${mode}`],
      note: `It did not compile in Free Pascal's own mode, so it was built with -M${mode}.`,
    })),
  ],
  run: ['{build}/program'],
  outOfMemory: 'Runtime error 203|EOutOfMemory',
  hasSystemHeap: true,
  selfTest: "begin writeln('ok') end.\n",
};
