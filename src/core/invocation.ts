/** What differs between one run of a program and the next. Files are named from the folder where it starts. */
export interface Invocation {
  readonly stdin: string;
  /** They follow the program's own command. */
  readonly args?: readonly string[];
  /** Texts by name, put there before the run. */
  readonly files?: Readonly<Record<string, string>>;
  /** The names of the files to read back after it, if it wrote them. `ANY_FILE` stands for all that it wrote. */
  readonly collect?: readonly string[];
}

export const ANY_FILE = '*';

/** Where students choose their files' names, this tells what they write from what they read. */
export const OUTPUT_NAME = /out|result|solution/i;
