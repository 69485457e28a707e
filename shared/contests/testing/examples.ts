import { readFileSync } from 'node:fs';
import { readDefinition } from '../../election/definition-file.ts';
import { accepted } from '../../refusal.ts';

export const EXAMPLES = new URL('../../../examples/', import.meta.url);

export const example = (name) => accepted(readDefinition(readFileSync(new URL(`${name}.json`, EXAMPLES))));
