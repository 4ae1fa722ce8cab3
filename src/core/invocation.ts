/** What differs between one run of a program and the next. File names are plain, in the folder where it starts. */
export interface Invocation {
  readonly stdin: string;
  /** They follow the program's own command. */
  readonly args?: readonly string[];
  /** Texts by name, put there before the run. */
  readonly files?: Readonly<Record<string, string>>;
  /** The names of the files to read back after it. */
  readonly collect?: readonly string[];
}
