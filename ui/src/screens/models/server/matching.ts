/** The names that have every typed word in them, in any order and any case. */
export function matching(names: string[], typed: string): string[] {
  const words = typed.toLowerCase().split(/\s+/);
  return [...new Set(names)].filter((name) =>
    words.every((word) => name.toLowerCase().includes(word)),
  );
}
