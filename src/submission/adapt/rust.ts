// Builds a Cargo project with rustc alone. Cargo would want the network even for a crate that only the tests use.

import { join } from 'node:path/posix';
import { parse as parseToml } from 'smol-toml';
import { decodeText } from '../../platform/files.ts';
import { asArgument } from '../commands.ts';
import type { Placeholders } from '../placeholders.ts';
import { type Project, pathsEndingIn, sourcesOf, startFileOf } from '../project.ts';
import { captured, foldersAbove } from './edits.ts';

const CRATE_USE = /\b(?:use|extern[ \t]+crate)[ \t]+(?:::)?([a-z]\w{0,100})/g;
const MODULE = /\bmod[ \t]+(\w+)/g;
const ALWAYS_THERE = ['crate', 'self', 'super', 'std', 'core', 'alloc'];
const USUAL_EDITION = '2021';

/** The parts of Cargo.toml that a build needs. A value may be inherited from the workspace, and is then a table. */
interface Manifest {
  readonly package?: { readonly name?: unknown; readonly version?: unknown; readonly edition?: unknown };
  readonly lib?: { readonly name?: unknown; readonly path?: unknown };
  readonly dependencies?: Dependencies;
  readonly workspace?: { readonly package?: Manifest['package']; readonly dependencies?: Dependencies };
}
type Dependencies = Readonly<Record<string, { readonly path?: unknown } | undefined>>;

const textOr = (value: unknown, otherwise: string): string => (typeof value === 'string' ? value : otherwise);
const identifier = (name: string): string => name.replace(/\W/g, '_');

class Workspace {
  /** Each comes after those that it uses. */
  readonly libraries: Placeholders[] = [];
  /** The names that its crates know each other by. */
  readonly names = new Set<string>();
  private readonly project: Project;
  private readonly libraryIn = new Map<string, string | undefined>();

  constructor(project: Project) {
    this.project = project;
  }

  manifestIn(folder: string): Manifest | undefined {
    const file = this.project.files.find(({ path }) => path === join(folder, 'Cargo.toml'));
    try {
      return file && (parseToml(decodeText(file.content)) as Manifest);
    } catch {
      // The program may build without it.
      return undefined;
    }
  }

  /** The placeholders for a crate of the package in `folder`. */
  valuesFor(folder: string, usesOwnLibrary: boolean): Placeholders {
    const manifest = this.manifestIn(folder) ?? {};
    const top = foldersAbove(join(folder, 'Cargo.toml')).find((above) => this.manifestIn(above)?.workspace) ?? folder;
    const shared = this.manifestIn(top)?.workspace;
    const folders = Object.entries(manifest.dependencies ?? {}).flatMap(([name, dependency]) => {
      const [base, path] = dependency?.path ? [folder, dependency.path] : [top, shared?.dependencies?.[name]?.path];
      return typeof path === 'string' ? [[name, join(base, path).replace(/\/$/, '')]] : [];
    });
    const crates = [...folders, ...(usesOwnLibrary ? [[textOr(manifest.package?.name, ''), folder]] : [])];
    const externs = crates.flatMap(([key, home]) => {
      const name = identifier(textOr(this.manifestIn(home)?.lib?.name, key));
      const library = this.build(home);
      if (library) this.names.add(name);
      return library ? `${name}=lib${library}.rlib` : [];
    });
    const unstated = manifest.package ? '2015' : USUAL_EDITION;
    return {
      edition: textOr(manifest.package?.edition, textOr(shared?.package?.edition, unstated)),
      externs,
      packageName: textOr(manifest.package?.name, ''),
      packageVersion: textOr(manifest.package?.version, ''),
    };
  }

  /** Adds the library of the package in `folder`, if it has one, and returns the name that it is built under. */
  private build(folder: string): string | undefined {
    if (this.libraryIn.has(folder)) return this.libraryIn.get(folder);
    const entry = join(folder, textOr(this.manifestIn(folder)?.lib?.path, 'src/lib.rs'));
    const crate = this.project.files.some(({ path }) => path === entry) ? `library${this.libraryIn.size}` : undefined;
    this.libraryIn.set(folder, crate);
    if (crate) this.libraries.push({ ...this.valuesFor(folder, false), crate, entry: asArgument(entry) });
    return crate;
  }
}

export function adaptRust(project: Project): Project {
  const workspace = new Workspace(project);
  const folder = foldersAbove(startFileOf(project)).find((above) => workspace.manifestIn(above));
  const values = workspace.valuesFor(folder ?? '.', folder !== undefined);
  const { libraries, names } = workspace;
  const used = libraries.length > 0 ? pathsEndingIn(project, '.rs') : project.used;
  const codes = sourcesOf(project, used).map(({ code }) => code);
  const own = new Set([...ALWAYS_THERE, ...names, ...captured(codes, MODULE)]);
  const declared = Object.keys(workspace.manifestIn(folder ?? '.')?.dependencies ?? {}).map(identifier);
  const imports = [...new Set([...declared, ...captured(codes, CRATE_USE)])].filter((name) => !own.has(name));
  return { ...project, used, values, libraries, imports };
}
