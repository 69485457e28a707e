/** What the DNS says about a sender, in words that an official can pass on to whoever runs their domain. */
import type { Resolver } from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import { errorCode } from '@tabella/service/durable-file';
import type { Finding, SmtpSettings } from '@tabella/shared/api/mail';
import { attempt } from '@tabella/shared/crypto/attempt';
import { messageOf } from '@tabella/shared/refusal';
import { isLoopback } from './smtp-settings.ts';

export type Dns = Pick<Resolver, 'resolveTxt' | 'resolveMx'> &
  Record<'resolve4' | 'resolve6', (name: string) => Promise<string[]>>;

type Verdict = Omit<Finding, 'topic'>;

const MAX_SPF_LOOKUPS = 10;
const USUAL_SELECTORS = ['default', 'dkim', 'mail', 'google', 'selector1', 'selector2', 'k1', 's1', 's2'];
/** Providers whose mail leaves from other machines than the one that takes it, under another name. */
const PROVIDERS: readonly (readonly [RegExp, string])[] = [
  [/\.(?:gmail|googlemail|google)\.com$/, '_spf.google.com'],
  [/\.(?:office365|outlook)\.com$/, 'spf.protection.outlook.com'],
  [/\.amazonaws\.com$/, 'amazonses.com'],
];

const good = (message: string): Verdict => ({ verdict: 'good', message });
const doubt = (message: string): Verdict => ({ verdict: 'doubt', message });
const bad = (message: string): Verdict => ({ verdict: 'bad', message });

/** No record is an answer. Any other failure is not, and must not be reported as a missing record. */
function orNone<T>(lookup: Promise<T[]>): Promise<T[]> {
  return lookup.catch((error: unknown) =>
    ['ENOTFOUND', 'ENODATA'].includes(errorCode(error) ?? '') ? [] : Promise.reject(error),
  );
}

const textsAt = async (dns: Dns, name: string, start: RegExp): Promise<string[]> =>
  (await orNone(dns.resolveTxt(name))).map((pieces) => pieces.join('')).filter((text) => start.test(text));

const addressesOf = async (dns: Dns, host: string): Promise<string[]> =>
  isIP(host) ? [host] : (await Promise.all([orNone(dns.resolve4(host)), orNone(dns.resolve6(host))])).flat();

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Whom an SPF record allows, with all that it includes. */
class SpfSenders {
  readonly networks = new BlockList();
  readonly includes: string[] = [];
  lookups = 0;

  /** Gives what makes receivers ignore the record, if anything does. */
  async read(dns: Dns, domain: string): Promise<string | undefined> {
    const [record, another] = await textsAt(dns, domain, /^v=spf1(?: |$)/i);
    if (record === undefined) return `${domain} has no SPF record`;
    if (another) return `${domain} has more than one SPF record, which counts as none`;
    for (const term of record.toLowerCase().split(/ +/).slice(1)) {
      if (/^\+?all$/.test(term))
        return `The SPF record of ${domain} ends in “${term}”, which lets anyone send in its name`;
      const [, sign, kind = '', value = domain, bits] = /^([+~?-]?)(\w+)(?:[:=]([^/]+))?(?:\/(\d+))?/.exec(term) ?? [];
      if (/^(?:include|redirect|a|mx|ptr|exists)$/.test(kind) && ++this.lookups > MAX_SPF_LOOKUPS)
        return `The SPF record needs more than ${MAX_SPF_LOOKUPS} look-ups, so receivers give up on it`;
      if ((sign !== '' && sign !== '+') || value.includes('%')) continue;
      if (kind === 'include' || kind === 'redirect') {
        this.includes.push(value);
        const fault = await this.read(dns, value);
        if (fault) return fault;
      }
      const hosts =
        kind === 'mx'
          ? (await orNone(dns.resolveMx(value))).slice(0, MAX_SPF_LOOKUPS).map(({ exchange }) => exchange)
          : /^(?:a|ip[46])$/.test(kind)
            ? [value]
            : [];
      for (const address of (await Promise.all(hosts.map((host) => addressesOf(dns, host)))).flat()) {
        const family = familyOf(address);
        attempt(() => this.networks.addSubnet(address, Number(bits ?? (family === 'ipv6' ? 128 : 32)), family));
      }
    }
    return undefined;
  }
}

async function checkSpf(dns: Dns, domain: string, host: string): Promise<Verdict> {
  const provider = PROVIDERS.find(([pattern]) => pattern.test(host))?.[1];
  const entry = provider
    ? `include:${provider}`
    : isIP(host) && !isLoopback(host)
      ? `ip${isIP(host)}:${host}`
      : 'include:(what your mail provider names)';
  const senders = new SpfSenders();
  const fault = await senders.read(dns, domain);
  if (fault) {
    return bad(
      `${fault}. SPF tells receivers which servers may send for your domain; without it, cards often land in spam or are refused. Whoever runs the DNS of ${domain} should give it exactly one TXT record like “v=spf1 ${entry} ~all”.`,
    );
  }
  const owner = host.split('.').slice(-2).join('.');
  const isNamed = senders.includes.some((name) => name === provider || `.${name}`.endsWith(`.${owner}`));
  if (isNamed || (await addressesOf(dns, host)).some((address) => senders.networks.check(address, familyOf(address))))
    return good(`The SPF record of ${domain} covers ${host}.`);
  return doubt(
    `The SPF record of ${domain} does not seem to cover ${host}. That is harmless if its mail leaves from another address that is covered. Otherwise “${entry}” must be added to the record. The test message tells: look for “spf=pass” in its headers.`,
  );
}

async function checkDkim(dns: Dns, domain: string, given: string): Promise<Verdict> {
  const selectors = given ? [given] : USUAL_SELECTORS;
  const records = await Promise.all(
    selectors.map((selector) => textsAt(dns, `${selector}._domainkey.${domain}`, /(?:^|;)\s*p\s*=/)),
  );
  const selector = selectors.find((_, index) =>
    records[index]?.some((record) => /(?:^|;)\s*p\s*=\s*[\w+/]/.test(record)),
  );
  if (selector)
    return good(
      `${domain} publishes a DKIM key under “${selector}”. Your mail server must also sign with it: look for “dkim=pass” in the test message’s headers.`,
    );
  const why =
    'DKIM is the mail server’s signature on each message, and large receivers refuse bulk mail without it. Turn it on at your mail provider, who gives you a DNS record to add.';
  if (!given)
    return doubt(
      `No DKIM key was found for ${domain} under the usual selectors. If your mail provider names one, enter it and test again. ${why}`,
    );
  return bad(
    `${given}._domainkey.${domain} ${records.flat().length > 0 ? 'holds an empty key, which means that it was withdrawn' : 'holds no DKIM key'}. ${why}`,
  );
}

async function checkDmarc(dns: Dns, domain: string): Promise<Verdict> {
  for (let name = domain; name.includes('.'); name = name.replace(/^[^.]*\./, '')) {
    const [record] = await textsAt(dns, `_dmarc.${name}`, /^v=DMARC1\b/i);
    if (record === undefined) continue;
    const policy = /;\s*p\s*=\s*(reject|quarantine)/i.exec(record)?.[1]?.toLowerCase();
    const effect = policy === 'reject' ? 'refuse' : 'put in spam';
    return good(
      `${name} has a DMARC record.${policy ? ` It tells receivers to ${effect} mail that passes neither SPF nor DKIM, so one of them must work.` : ''}`,
    );
  }
  return doubt(
    `${domain} has no DMARC record, which large receivers expect of bulk mail. A TXT record “v=DMARC1; p=none” at _dmarc.${domain} is enough.`,
  );
}

export function checkSender(
  dns: Dns,
  { from, host, dkimSelector }: Pick<SmtpSettings, 'from' | 'host' | 'dkimSelector'>,
): Promise<Finding[]> {
  const domain = from.replace(/.*@/, '').toLowerCase();
  const finding = async (topic: Finding['topic'], check: Promise<Verdict>): Promise<Finding> => ({
    topic,
    ...(await check.catch((error: unknown) =>
      doubt(`The DNS gave no answer, so this was not checked (${messageOf(error)}).`),
    )),
  });
  return Promise.all([
    finding('SPF', checkSpf(dns, domain, host.toLowerCase())),
    finding('DKIM', checkDkim(dns, domain, dkimSelector)),
    finding('DMARC', checkDmarc(dns, domain)),
  ]);
}
