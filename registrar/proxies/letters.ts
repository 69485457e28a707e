import { atRegistrar } from '@tabella/shared/api/registrar';
import { PROXY_LETTERS_ROUTE } from '@tabella/shared/api/voters';
import { nameOfVoter } from '@tabella/shared/election/proxies';
import type { Router } from '@tabella/shared/party/router';
import { fail } from '@tabella/shared/refusal';
import type { RegistrarElections } from '../elections.ts';
import { cardsPdf, printJobFor } from '../pdf/cards-pdf.ts';
import type { ProxyLetter } from '../pdf/proxy-pages.ts';
import { proxyOf } from '../register/proxies.ts';

export function addProxyLetterRoute(elections: RegistrarElections, router: Router): void {
  router.handle(atRegistrar(PROXY_LETTERS_ROUTE), async ({ params: { election, ...options } }) => {
    const { job, letters } = await elections.withCards(election, (register, state) => ({
      job: printJobFor(state, { publicUrl: elections.publicUrl, ...options }),
      letters: register.holders.flatMap((holder): ProxyLetter[] => {
        const [{ birthDate, ...voter }, proxy] = [holder.voter, proxyOf(register, holder, state)];
        return proxy && voter.email === '' ? [{ voter, proxyName: nameOfVoter(proxy.voter) }] : [];
      }),
    }));
    if (letters.length === 0) fail('not-found', 'Everyone who has a proxy has an email address, and was told there.');
    const read = async (from: number, limit: number): Promise<ProxyLetter[]> => letters.slice(from, from + limit);
    const { content } = await cardsPdf(job, { total: letters.length, read });
    return { content, contentType: 'application/pdf' };
  });
}
