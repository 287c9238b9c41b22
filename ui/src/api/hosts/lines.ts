/** The non-empty lines of a stream, whose chunks may end in the middle of a line or a character. */
export async function* lines(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let unfinished = '';
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return;
    const pieces = (unfinished + decoder.decode(value, { stream: true })).split('\n');
    unfinished = pieces.pop() ?? '';
    yield* pieces.filter((line) => line.trim() !== '');
  }
}
