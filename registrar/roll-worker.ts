// The entry point of a thread that reads one roll.
import { parentPort, workerData } from 'node:worker_threads';
import { readRoll } from './roll/read-roll.ts';

parentPort?.postMessage(await readRoll(...(workerData as Parameters<typeof readRoll>)));
