import {
  accessSync,
  constants,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { chmod, copyFile, mkdir, rm, rmdir, symlink, utimes, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { ANY_FILE, type Invocation } from '../core/invocation.ts';
import { entriesOf, removeTree } from './trees.ts';
import type { Execution, Job } from './types.ts';

/** Any write moves a file's time away from this one. */
const MODIFIED = new Date('2000-01-01');
/** The kernel leaves an access time in the future alone, so reading a file leaves no trace either. */
const ACCESSED = new Date('2100-01-01');
const MODE = 0o755;

interface Copy {
  readonly source: string;
  readonly path: string;
  /** As it was when it was made. */
  stats: Stats;
}

/**
 * All that a job's runs may write: a copy of the program's files, and a temporary folder. The files are copied once.
 * After a run, only what it changed is put back.
 */
export class Scratch {
  readonly work: string;
  readonly temporary: string;
  private readonly root: string;
  /** What belongs in each folder, by the bytes of its path. Parents come first. */
  private readonly folders = new Map<string, Map<string, Copy>>();
  /** The last invocation's files by their paths, as they were when they were made. */
  private readonly provided = new Map<string, Stats>();

  private constructor(root: string) {
    this.root = root;
    this.work = join(root, 'submission');
    this.temporary = join(root, 'tmp');
  }

  static async create(root: string, programFolder: string | undefined): Promise<Scratch> {
    const scratch = new Scratch(root);
    await mkdir(root);
    await chmod(root, MODE);
    scratch.folders.set(root, new Map());
    await scratch.add(root, scratch.temporary);
    await (programFolder ? scratch.addTree(programFolder, scratch.work) : scratch.add(root, scratch.work));
    return scratch;
  }

  /** Copies a file, a link, or a folder without its contents. It is there at the start of every run. */
  async add(source: string, path: string): Promise<Stats> {
    const stats = await copy(source, path, lstatSync(source));
    this.folders.get(dirname(path))?.set(Buffer.from(path).toString('latin1'), { source, path, stats });
    if (stats.isDirectory()) this.folders.set(path, new Map());
    return stats;
  }

  /** Puts an invocation's files where the run starts. A link that its build left there is never followed. */
  async provide({ startFolder = '.' }: Job, { files = {} }: Invocation): Promise<void> {
    const paths = Object.keys(files).map((name) => join(this.work, startFolder, name));
    if ([...this.provided.keys()].some((path) => !paths.includes(path))) await this.restore();
    this.provided.clear();
    if (paths.length > 0 && !this.folders.has(join(this.work, startFolder)))
      throw new Error(`the build removed the folder ${startFolder}`);
    for (const [index, text] of Object.values(files).entries()) {
      const path = paths[index];
      await this.makeFolder(dirname(path));
      await rm(path, { recursive: true, force: true });
      await writeFile(path, text, { flag: 'wx' });
      await utimes(path, ACCESSED, MODIFIED);
      this.provided.set(path, lstatSync(path));
    }
  }

  /** Adds the files that an invocation asks for, if the run wrote them. They count as output, and have its limit. */
  collect({ startFolder = '.', limits }: Job, { collect }: Invocation, execution: Execution): Execution {
    if (!collect) return execution;
    // On its author's machine, Output.txt may have been output.txt.
    const names = new Set(collect.map((name) => join(this.work, startFolder, name).toLowerCase()));
    const isWanted = (path: string): boolean => collect.includes(ANY_FILE) || names.has(path.toLowerCase());
    const paths = this.written(this.work).filter((path) => isWanted(path) && this.isPlainFile(path));
    if (paths.reduce((bytes, path) => bytes + lstatSync(path).size, 0) > limits.outputBytes)
      return { ...execution, breach: execution.breach ?? 'output' };
    const from = join(this.work, startFolder);
    return {
      ...execution,
      files: Object.fromEntries(paths.map((path) => [relative(from, path), readFileSync(path, 'utf8')])),
    };
  }

  /** `mayBeMapped`: a write through a shared mapping need not change a file's time, so contents must be compared. */
  async restore(mayBeMapped = false): Promise<void> {
    for (const [folder, copies] of this.folders) {
      const missing = new Set(copies.values());
      const strays = entriesOf(Buffer.from(folder)).filter((path) => {
        const known = copies.get(path.toString('latin1'));
        return !(known && isIntact(known, mayBeMapped) && missing.delete(known));
      });
      await Promise.all(strays.map((path) => removeTree(path, this.root)));
      for (const known of missing) known.stats = await copy(known.source, known.path, known.stats);
    }
  }

  async remove(): Promise<void> {
    for (const path of entriesOf(Buffer.from(this.root))) await removeTree(path, this.root);
    await rmdir(this.root);
  }

  private async makeFolder(path: string): Promise<void> {
    if (this.folders.has(path)) return;
    await this.makeFolder(dirname(path));
    if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
    await rm(path, { force: true });
    await mkdir(path);
  }

  /** The files that the last run made or changed. A folder that it has locked, or made too deep, holds none. */
  private written(folder: string): string[] {
    try {
      return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return this.written(path);
        const before =
          this.provided.get(path) ?? this.folders.get(folder)?.get(Buffer.from(path).toString('latin1'))?.stats;
        return before && before.mtimeMs === lstatSync(path).mtimeMs ? [] : path;
      });
    } catch {
      return [];
    }
  }

  /** The box can read more than the program can, so no link on the way may be followed. */
  private isPlainFile(path: string): boolean {
    try {
      accessSync(path, constants.R_OK);
      return (
        realpathSync(path) === join(realpathSync(this.root), relative(this.root, path)) && lstatSync(path).isFile()
      );
    } catch {
      return false;
    }
  }

  private async addTree(source: string, path: string): Promise<void> {
    if (!(await this.add(source, path)).isDirectory()) return;
    const entries = readdirSync(source, { withFileTypes: true }).filter(
      (entry) => !entry.isFIFO() && !entry.isSocket(),
    );
    await Promise.all(entries.map(({ name }) => this.addTree(join(source, name), join(path, name))));
  }
}

async function copy(source: string, path: string, kind: Stats): Promise<Stats> {
  if (kind.isSymbolicLink()) {
    await symlink(readlinkSync(source), path);
  } else {
    await (kind.isDirectory() ? mkdir(path) : copyFile(source, path, constants.COPYFILE_FICLONE));
    await Promise.all([chmod(path, MODE), utimes(path, ACCESSED, MODIFIED)]);
  }
  return lstatSync(path);
}

function isIntact({ source, path, stats: before }: Copy, mayBeMapped: boolean): boolean {
  const now = lstatSync(path);
  if (now.mode !== before.mode) return false;
  if (now.isDirectory()) return true;
  if (now.isSymbolicLink()) return readlinkSync(path) === readlinkSync(source);
  if (now.ino !== before.ino || now.size !== before.size || now.mtimeMs !== before.mtimeMs) return false;
  return !mayBeMapped || readFileSync(path).equals(readFileSync(source));
}
