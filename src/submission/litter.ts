const LITTER =
  /^(\..*|__MACOSX|__pycache__|node_modules|venv|CMakeFiles|cmake-build-.*|Thumbs\.db|desktop\.ini|#.*#|.*~|.*\.(swp|bak|orig|o|obj|class|pyc|dSYM))$/i;
const CARGO_OUTPUT = /(^|\/)target\/([\w-]+\/)?(debug|release|doc)(\/|$)/;

/** Whether a relative path is, or lies in, something that an editor, a build tool or an archiver left behind. */
export function isLitter(path: string): boolean {
  return CARGO_OUTPUT.test(path) || path.split('/').some((name) => name !== '.' && name !== '..' && LITTER.test(name));
}
