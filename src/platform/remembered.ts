/** Makes `read` do its work once for each object. */
export function remembered<Key extends object, Value extends NonNullable<unknown>>(
  read: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.getOrInsertComputed(key, read);
}
