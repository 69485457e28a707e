/** A connection to a mail server, and what its errors mean. */
import { connect } from 'node:net';
import { createTransport, type SendMailOptions } from 'nodemailer';
import type { SMTPTransportGetSocket } from 'nodemailer/lib/smtp-transport';
import { messageOf } from '@tabella/shared/refusal';
import type { Smtp } from '../store/smtp-settings.ts';

export type Message = SendMailOptions;

/** `server`: no message would have gone through. `later` and `never` are about this one message. */
export interface SendFault {
  readonly kind: 'server' | 'later' | 'never';
  readonly reason: string;
  /** The connection broke without an answer, so the mail server may have the message all the same. */
  readonly mayHaveArrived: boolean;
}

export interface SmtpConnection {
  send(message: Message): Promise<SendFault | undefined>;
  close(): void;
}

const CONNECT_MS = 20_000;
const SILENCE_MS = 60_000;
const LONGEST_REASON = 400;
const OWN_CONTENT_ONLY = { disableFileAccess: true, disableUrlAccess: true };

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/ENOTFOUND|EAI_AGAIN/, 'No mail server has this name. Check its spelling.'],
  [/ECONNREFUSED/, 'Nothing listens at this port. Most mail servers use 587 with STARTTLS, or 465 with TLS.'],
  [/wrong version number|packet length/i, 'This port does not speak TLS from the start. Choose STARTTLS.'],
  [/certificate/i, 'The mail server’s certificate is not trusted. Use the name that the certificate is for.'],
  [/upgrading connection with STARTTLS/i, 'The mail server does not offer STARTTLS, and nothing is sent without it.'],
  [/greeting never/i, 'The mail server does not greet. On port 465, choose TLS.'],
  [
    /ETIMEDOUT|EHOSTUNREACH|ENETUNREACH/,
    'The mail server does not answer. Many hosting firms block ports 25 and 465 until asked.',
  ],
  [/^EAUTH/, 'The mail server refuses this user or password. Some providers need an “app password”.'],
  [
    /authentication (?:is )?required|relay/i,
    'The mail server does not pass mail on for this sender. It may need a user and a password.',
  ],
  [
    /\bspf\b|\bdkim\b|\bdmarc\b|5\.7\.2[2-6]/i,
    'The sender’s domain does not vouch for this mail server: see its SPF and DKIM records.',
  ],
];

/** Answers that speak of the sender's account, whichever recipient they come with. */
const ABOUT_THE_SENDER =
  /\b5\.4\.5\b|relay(?:ing)? (?:access )?(?:denied|not)|sender address|sending (?:quota|limit)|rate.?limit/i;

/** Faults that come before any of a message is sent. */
const BEFORE_SENDING =
  /ENOTFOUND|EAI_AGAIN|connect E[A-Z]+|^E(?:TLS|AUTH|ENVELOPE)|greeting never|certificate|wrong version number/i;

export function faultOf(error: unknown): SendFault {
  const {
    code = '',
    command = '',
    responseCode = 0,
  } = error as { code?: string; command?: string; responseCode?: number };
  const said = messageOf(error)
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .slice(0, LONGEST_REASON)
    .toWellFormed();
  const advice = ADVICE.find(([pattern]) => pattern.test(`${code} ${said}`))?.[1];
  const reason = advice ? `${advice} (${said})` : said;
  const aboutMessage = (code === 'EENVELOPE' || code === 'EMESSAGE') && command !== 'MAIL FROM';
  const mayHaveArrived = responseCode < 400 && !BEFORE_SENDING.test(`${code} ${said}`);
  if (!aboutMessage || responseCode === 421 || responseCode === 530 || ABOUT_THE_SENDER.test(said))
    return { kind: 'server', reason, mayHaveArrived };
  return { kind: responseCode >= 400 && responseCode < 500 ? 'later' : 'never', reason, mayHaveArrived };
}

/** Nodemailer's own socket would hold back each message's last bytes for some 40 ms. */
function socketTo(host: string, port: number): SMTPTransportGetSocket {
  return (_options, done) => {
    const socket = connect({ host, port, noDelay: true, timeout: CONNECT_MS });
    const giveUp = (): void => void socket.destroy(new Error('connect ETIMEDOUT'));
    socket.once('timeout', giveUp).once('error', done);
    socket.once('connect', () => done(null, { connection: socket.off('timeout', giveUp).off('error', done) }));
  };
}

export function connectTo({
  host,
  port,
  security,
  user,
  password,
}: Pick<Smtp, 'host' | 'port' | 'security' | 'user' | 'password'>): SmtpConnection {
  const transport = createTransport({
    ...{ host, port, ...OWN_CONTENT_ONLY },
    ...{ secure: security === 'tls', requireTLS: security === 'starttls', ignoreTLS: security === 'none' },
    ...{ connectionTimeout: CONNECT_MS, greetingTimeout: CONNECT_MS, socketTimeout: SILENCE_MS },
    pool: true,
    maxConnections: 1,
    // Only the mail sender tries again, since only it keeps count.
    maxRequeues: 0,
    auth: user === '' ? undefined : { user, pass: password },
    getSocket: socketTo(host, port),
  });
  return {
    send: (message) => transport.sendMail(message).then(() => undefined, faultOf),
    close: () => transport.close(),
  };
}

const composer = createTransport({ streamTransport: true, buffer: true, newline: 'windows', ...OWN_CONTENT_ONLY });

/** As an .eml file holds it. */
export async function bytesOf(message: Message): Promise<Uint8Array> {
  return (await composer.sendMail(message)).message as Buffer;
}
