import type { Backend } from '@tabella/shared/crypto/backend';
import { chooseBackend } from './choose-backend.ts';
import { packagePath } from './package-root.ts';

const choice = chooseBackend(process.env.TABELLA_BACKEND, packagePath('native'));

/** The fastest back end that this machine has, unless TABELLA_BACKEND names one. */
export const backend: Backend = choice.backend;

/** One line for a command to print: which back end runs, and why. */
export const backendDescription: string = choice.description;
