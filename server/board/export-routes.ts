/** The result and the decrypted ballots, in the formats that other programs read. */
import { BOARD_ROUTES, type ExportFormat } from '@tabella/shared/api/board';
import { utf8 } from '@tabella/shared/crypto/bytes';
import type { Result } from '@tabella/shared/election/result';
import { ballotsBlt } from '@tabella/shared/exports/ballots-blt';
import { nistBallots } from '@tabella/shared/exports/nist-ballots';
import { nistResults } from '@tabella/shared/exports/nist-results';
import { resultsCsv } from '@tabella/shared/exports/results-csv';
import { accepted, fail } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import type { Api } from '@tabella/service/api';
import type { ServerContext } from '../context.ts';
import type { HostedElection } from '../hosted-election.ts';

interface Exporter {
  readonly extension: string;
  readonly contentType: string;
  write(hosted: HostedElection, result: Result, contest: string | undefined): string | Promise<string>;
}

const JSON_FILE = { extension: 'json', contentType: 'application/json; charset=utf-8' };

const EXPORTERS: Record<ExportFormat, Exporter> = {
  'results-csv': {
    extension: 'csv',
    contentType: 'text/csv; charset=utf-8',
    write: ({ board }, result) => resultsCsv(board.state.manifest, result),
  },
  'results-nist': {
    ...JSON_FILE,
    write: ({ board }, result) => JSON.stringify(nistResults(board.state.manifest, result, toInstant(Date.now()))),
  },
  'ballots-nist': {
    ...JSON_FILE,
    write: async (hosted) =>
      JSON.stringify(
        nistBallots(hosted.board.state.manifest, await hosted.count().openedLists(), toInstant(Date.now())),
      ),
  },
  'ballots-blt': {
    extension: 'blt',
    contentType: 'text/plain; charset=utf-8',
    async write(hosted, _result, id) {
      const { manifest } = hosted.board.state;
      const contest =
        manifest.contests.find((each) => each.id === id) ??
        fail('not-found', 'Name one of the contests with ?contest=.');
      const lists = (await hosted.count().openedLists()).filter((list) => list.contest === id);
      return accepted(
        ballotsBlt(
          manifest,
          contest,
          lists.flatMap(({ ballots }) => ballots),
        ),
      );
    },
  },
};

export function addExportRoutes(api: Api, { elections }: ServerContext): void {
  api.handle(BOARD_ROUTES.export, async ({ params: { election, format, contest } }) => {
    const hosted = await elections.current(election);
    const { extension, contentType, write } = EXPORTERS[format];
    const content = utf8(
      await write(hosted, hosted.board.state.result ?? fail('out-of-turn', 'There is no result yet.'), contest),
    );
    return { content: [content], length: content.length, contentType, filename: `${election}-${format}.${extension}` };
  });
}
