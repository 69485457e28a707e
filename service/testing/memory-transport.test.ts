import express from 'express';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { finishApp } from '../listen.ts';
import { memoryTransport } from './memory-transport.ts';

function served() {
  const app = express();
  app.post('/echo', (request, response) => void request.pipe(response));
  app.get('/never', () => undefined);
  finishApp(app, pino({ level: 'silent' }));
  return memoryTransport(app);
}

test('carries a long body both ways, and a refusal', async () => {
  const { transport } = served();
  const body = new Uint8Array(3_000_000).fill(7);
  const answer = await transport({ method: 'POST', path: '/echo', headers: {}, body });
  expect(Buffer.compare(answer.body, body)).toBe(0);
  expect((await transport({ method: 'POST', path: '/nothing', headers: {}, body })).status).toBe(404);
});

test('once cut, it loses the requests under way and takes no more', async () => {
  const { transport, cut } = served();
  const waiting = transport({ method: 'GET', path: '/never', headers: {} });
  await new Promise(setImmediate);
  cut();
  await expect(waiting).rejects.toThrow('hang up');
  await expect(transport({ method: 'GET', path: '/health', headers: {} })).rejects.toThrow('not running');
});
