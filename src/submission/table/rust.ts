import type { LanguageEntry } from '../language-schema.ts';

const RUSTC = ['{tool}', '-O', '-L.', '--extern={externs}', '{entry}'];

function program(edition: string): string[] {
  return [...RUSTC, `--edition=${edition}`, '-Cstrip=debuginfo', '--crate-name=program', '-o', 'program'];
}

export const RUST: LanguageEntry = {
  name: 'Rust',
  extensions: ['.rs'],
  tool: {
    names: ['rustc'],
    install: 'rustc (with rustup, or on Debian or Ubuntu: apt install rustc)',
    locate: { arguments: ['--print', 'sysroot'], append: 'bin/rustc' },
  },
  family: 'rust',
  entryPattern: '\\bfn\\s+main\\s*\\(',
  library: [...RUSTC, '--edition={edition}', '--crate-type=lib', '--crate-name={crate}'],
  build: [
    { command: program('{edition}') },
    ...['2021', '2024', '2015'].map((edition) => ({
      command: program(edition),
      note: `It did not compile at first, so it was built as Rust ${edition}.`,
    })),
  ],
  environment: { CARGO_PKG_NAME: '{packageName}', CARGO_PKG_VERSION: '{packageVersion}' },
  run: ['{build}/program'],
  outOfMemory: 'memory allocation of \\d+ bytes failed',
  hasSystemHeap: true,
  selfTest: 'fn main() { println!("ok"); }\n',
  importTest: 'extern crate {name};\nfn main() { println!("ok"); }\n',
};
