import { expect, test } from 'vitest';
import { imagesIn, isImage, withoutImages } from './images';

const PNG = 'data:image/png;base64,AAAA';

test('only an image that needs no request and runs no script is one', () => {
  expect(isImage(PNG)).toBe(true);
  const others = ['https://harbour.test/a.png', 'data:image/svg+xml;base64,AAAA', `${PNG}" x="`];
  expect(others.filter(isImage)).toEqual([]);
});

test('images are taken out of a text, bare or as Markdown', () => {
  const text = `See ${PNG} and ![a chart](${PNG}BB==).`;
  expect(imagesIn(text)).toEqual([PNG, `${PNG}BB==`]);
  expect(withoutImages(text)).toBe('See [image] and [image].');
});

test('an image of many megabytes is still one', () => {
  const large = PNG + 'A'.repeat(20e6);
  expect(isImage(large)).toBe(true);
  expect(withoutImages(`(${large})`)).toBe('([image])');
});
