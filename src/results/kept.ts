/** A report keeps no more of a path. It has a file to itself, since the script of a page needs it too. */
export const KEPT_MOVES = 1000;
