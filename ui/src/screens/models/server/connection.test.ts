import { expect, test } from 'vitest';
import type { Call } from '../../../api/call';
import type { Command } from '../../../api/types';
import { Connection } from './connection.svelte';

function connectTo(baseUrl: string) {
  const sent: Command[] = [];
  const call = async (command: Command) => {
    sent.push(command);
    return command.command === 'describe_server' ? { base_url: 'http://tidy.test' } : ['one'];
  };
  return { connection: new Connection(call as Call, 'openai', baseUrl), sent };
}

test('with no address, nothing is sent: the engine would take the provider’s own', async () => {
  const { connection, sent } = connectTo(' ');
  connection.key = 'secret';
  await connection.list();
  await connection.test('one');
  expect(sent).toEqual([]);
  expect(connection.info.problem?.cause).toBe('The server has no address.');
});

test('a model is kept under the tidied address, and a list does not outlast its server', async () => {
  const { connection } = connectTo('tidy.test/');
  await connection.list();
  expect(connection.models.value).toEqual(['one']);
  expect(connection.addressOf(' one ')).toEqual({
    spec: 'openai:one',
    base_url: 'http://tidy.test',
  });
  connection.moveTo('openai', 'http://other.test');
  expect(connection.models.value).toBeNull();
});
