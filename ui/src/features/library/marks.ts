/** An excerpt, cut so that the words that were searched for are at the odd places. */
export function cutAtWords(excerpt: string, search: string): string[] {
  const words = search.match(/[\p{L}\p{N}]+/gu)?.toSorted((a, b) => b.length - a.length);
  if (!words) return [excerpt];
  // The search matches from a word's start. Some scripts have no spaces, and so begin one anywhere.
  const start = '(?<![\\p{Script=Latin}\\p{N}])';
  return excerpt.split(new RegExp(`${start}(${words.join('|')})`, 'iu'));
}
