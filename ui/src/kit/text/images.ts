// Images that a trace holds. Only those that need no request and can run no script are ever drawn.

const RASTER = /data:image\/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/]+={0,2}/.source;
const WHOLE = new RegExp(`^${RASTER}$`);
/** Bare, or as Markdown writes an image. */
const IN_TEXT = new RegExp(`!\\[[^\\]\\n]{0,200}\\]\\((${RASTER})\\)|${RASTER}`, 'g');

export function isImage(url: string): boolean {
  return WHOLE.test(url);
}

export function imagesIn(text: string): string[] {
  if (!text.includes('data:image/')) return [];
  return Array.from(text.matchAll(IN_TEXT), ([whole, url]) => url ?? whole);
}

/** The text with a word in place of each image, since binary is never drawn as text. */
export function withoutImages(text: string, word = '[image]'): string {
  return text.includes('data:image/') ? text.replace(IN_TEXT, word) : text;
}
