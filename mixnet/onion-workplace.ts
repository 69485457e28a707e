/** Where a guardian or an auditor gets the lists of a count, and leaves its own. */
import { join } from 'node:path';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { contentHash } from '@tabella/shared/crypto/hash';
import { at } from '@tabella/shared/lists';
import type { Workplace } from '@tabella/shared/onion-count/mixer-work';
import { fail } from '@tabella/shared/refusal';
import { diskSpillStore } from '@tabella/service/disk-spill';
import type { Seat } from '@tabella/service/seat';

const ENTRIES_A_PAGE = 200;

export function workplaceOf(
  { party: { server, store, runner }, electionId: election }: Seat,
  folder: string,
): Workplace {
  return {
    runner,
    spill: diskSpillStore(join(folder, 'spill')),

    // The others' lists are not kept: together they are many times what one party makes.
    async readBlob(blob) {
      const content = (await store.readBlob(blob)) ?? (await server(BOARD_ROUTES.blob, { election, blob }));
      return contentHash(content) === blob ? content : fail('conflict', `The blob ${blob} does not match its name.`);
    },

    async keepBlob(blob) {
      await store.writeBlob(blob);
      await server(AUTHORITY_ROUTES.putBlob, { election, blob: blob.name }, blob.content);
    },

    // From the server too: the store is mapped into memory, and reading it would bring the whole box in.
    async *entriesAt(indices) {
      let page = { from: 0, entries: [] as string[] };
      for (const [position, index] of indices.entries()) {
        if (index >= page.from + page.entries.length) {
          const near = indices
            .slice(position, position + ENTRIES_A_PAGE)
            .filter((each) => each < index + ENTRIES_A_PAGE);
          const limit = at(near, near.length - 1) - index + 1;
          page = { from: index, ...(await server(BOARD_ROUTES.entries, { election, from: index, limit })) };
        }
        yield page.entries[index - page.from] ?? fail('not-found', `The server does not give entry ${index}.`);
      }
    },
  };
}
