interface ArrayKind<T> {
  new (buffer: SharedArrayBuffer): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** A zeroed array that worker threads can use without a copy. */
export function sharedArray<T>(Kind: ArrayKind<T>, length: number): T {
  return new Kind(new SharedArrayBuffer(length * Kind.BYTES_PER_ELEMENT));
}

export function sharedCopy<T extends { set(values: ArrayLike<number>): void }>(
  Kind: ArrayKind<T>,
  values: ArrayLike<number>,
): T {
  const array = sharedArray(Kind, values.length);
  array.set(values);
  return array;
}
