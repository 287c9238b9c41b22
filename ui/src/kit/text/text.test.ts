import { describe, expect, test } from 'vitest';
import { bytes, duration, number } from './format';
import { inline, tableOf } from './json';
import { readMarkdown } from './markdown';

describe('a model’s Markdown', () => {
  const element = (tag: string, ...parts: unknown[]) => ({ tag, parts });

  test.each([
    '$2300 * 1.18 * 2',
    '2300*1.18*2',
    '(1+0.18)*$2300*(2)',
    '2**3 and 4**2',
    'split_bill and tip_rate',
  ])('leaves %s as written', (text) => expect(readMarkdown(text)).toEqual([element('p', text)]));

  test('keeps emphasis', () => {
    expect(readMarkdown('**$135.70** *each*')).toEqual([
      element('p', element('strong', '$135.70'), ' ', element('em', 'each')),
    ]);
  });

  test.each(['So it is.', '- one\n- two', '| a |\n| - |\n| 1 |', '> quoted'])(
    'sets a last line with the answer apart from %j',
    (above) => {
      const parts = readMarkdown(`${above}\nAnswer: $135.70\n`);
      expect(parts.at(-1)).toEqual(element('p', 'Answer: $135.70'));
    },
  );

  test('keeps line breaks, code and the numbers of a list', () => {
    expect(readMarkdown('a\n`<b>` &amp;\n\n3. tide\n\n```py\n1 < 2\n```')).toEqual([
      element('p', 'a', element('br'), '\n', element('code', '<b>'), ' &'),
      { ...element('ol', element('li', 'tide')), start: '3' },
      element('pre', element('code', '1 < 2\n')),
    ]);
  });

  test.each([
    '<img src=x>',
    '<script>alert(1)</script>',
    '![a](pic.png)',
    '[a](page.html)',
    '<https://example.com>',
  ])('makes no markup, link or image of %j', (text) =>
    expect(readMarkdown(text)).toEqual([element('p', text)]),
  );

  test('makes no link of a reference', () => {
    expect(readMarkdown('[a]\n\n[a]: page.html')).toEqual([
      element('p', '[a]'),
      element('p', '[a]: page.html'),
    ]);
  });
});

test.each([
  [0.2, '<1 ms'],
  [41.6, '42 ms'],
  [999.7, '1.0 s'],
  [59_990, '1 min 0 s'],
  [125_000, '2 min 5 s'],
])('%d ms reads as %s', (milliseconds, text) => expect(duration(milliseconds)).toBe(text));

test('sizes use the units of a download page', () => {
  expect([bytes(271_169_733), bytes(3_424_887_180)]).toEqual(['271 MB', '3.4 GB']);
});

test('an unknown count is not zero', () => {
  expect([number(null), number(0), number(1200)]).toEqual(['unknown', '0', '1,200']);
});

test('a list of objects is a table with every column that any of them has', () => {
  expect(tableOf([{ a: 1 }, { b: 2 }])).toEqual({
    columns: ['a', 'b'],
    rows: [
      [1, undefined],
      [undefined, 2],
    ],
  });
  expect(tableOf([{ a: 1 }, 2])).toBeNull();
});

test('lists read as words', () => {
  expect([inline(['SFO', 'HND']), inline([]), inline(null)]).toEqual(['SFO, HND', 'none', 'null']);
});
