/** Makes a value when it is first asked for. Each of Intl's formats would slow the start. */
export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
