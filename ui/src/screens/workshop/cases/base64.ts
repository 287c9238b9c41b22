/** The bytes as they are. A spreadsheet may save in any encoding, and the engine tells which. */
export function base64Of(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split('base64,').at(1) ?? '');
    reader.onerror = () =>
      reject({ cause: 'The file cannot be read.', remedy: 'Choose it again, or paste its cells.' });
    reader.readAsDataURL(content);
  });
}
