// A model hub with one repository, whose one GGUF is a header and nothing else.

import { createHash } from 'node:crypto';
import { sendJson } from './dialects';
import { serveOnLoopback } from './loopback';

export const REPOSITORY = 'school/pocket-GGUF';

const FILE = 'pocket-Q4_K_M.gguf';
const COMMIT = 'a'.repeat(40);
const CONTENT = Buffer.concat([Buffer.from('GGUF')], 8e6);

export async function startHub() {
  const script = { stallsHalfWay: false, damaged: false };
  /** The first byte that each download asked for. */
  const starts: number[] = [];
  const sha256 = createHash('sha256').update(CONTENT).digest('hex');

  const server = await serveOnLoopback(({ url = '', headers }, response) => {
    if (url.startsWith(`/api/models/${REPOSITORY}`)) {
      const siblings = [{ rfilename: FILE, size: CONTENT.length, lfs: { sha256 } }];
      return sendJson(response, { sha: COMMIT, cardData: { license: 'mit' }, siblings });
    }
    if (url !== `/${REPOSITORY}/resolve/${COMMIT}/${FILE}`) return sendJson(response, {}, 404);

    const start = Number(/\d+/.exec(headers.range ?? '0')?.[0]);
    starts.push(start);
    const content = script.damaged ? Buffer.from(CONTENT).fill(1, 100) : CONTENT;
    response.writeHead(headers.range ? 206 : 200, {
      'Content-Length': content.length - start,
      'Content-Range': `bytes ${start}-${content.length - 1}/${content.length}`,
    });
    if (script.stallsHalfWay) response.write(content.subarray(start, content.length / 2));
    else response.end(content.subarray(start));
  });
  return { script, starts, url: server.url, close: server.close };
}

export type Hub = Awaited<ReturnType<typeof startHub>>;
