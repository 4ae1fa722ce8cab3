// What editors, build tools and archivers leave behind.

const TOOL_FOLDER = /^(__MACOSX|__pycache__|node_modules|\.?venv|site-packages|\.git|CMakeFiles|cmake-build-.*)$/i;
const SYSTEM_FILE = /^(\..*|Thumbs\.db|desktop\.ini)$/is;
const PRODUCT = /^(#.*#|.*~|.*\.(swp|bak|orig|o|obj|class|pyc|dSYM))$/is;
const CARGO_OUTPUT = /(^|\/)target\/([\w-]+\/)?(debug|release|doc)(\/|$)/;
const VENV_PART = /(?<=^|\/)(bin|lib|lib64|include|share|Scripts|Lib|Include)(?=\/|$)/g;

/** Such a folder can be huge, and is never a student's name. */
export function isToolFolder(name: string): boolean {
  return TOOL_FOLDER.test(name);
}

export function isSystemLitter(name: string): boolean {
  return name !== '.' && name !== '..' && (isToolFolder(name) || SYSTEM_FILE.test(name));
}

/** Whether a relative path is litter, or lies in some. */
export function isLitter(path: string): boolean {
  return CARGO_OUTPUT.test(path) || path.split('/').some((name) => isSystemLitter(name) || PRODUCT.test(name));
}

/** It also drops a Python virtual environment of any name, which is known by its pyvenv.cfg. */
export function withoutLitter<File extends { path: string }>(files: readonly File[]): File[] {
  const paths = new Set(files.map(({ path }) => path));
  const isInVenv = (path: string): boolean =>
    [...path.matchAll(VENV_PART)].some(({ index }) => paths.has(`${path.slice(0, index)}pyvenv.cfg`));
  return files.filter(({ path }) => !isLitter(path) && !isInVenv(path));
}
