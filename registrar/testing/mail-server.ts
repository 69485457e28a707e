/** A mail server and a name server of a test's own, on loopback. Neither asks any other machine anything. */
import { generateKeyPairSync } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import dns from 'dns-packet';
import forge from 'node-forge';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

const HOST = '127.0.0.1';
export const refusal = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/**
 * A test sets `onRecipient` to give an error for an address, and `onMessage` to act between taking a message and
 * saying so. With `password`, the user "office" must sign in. `options` are those of smtp-server.
 */
export async function startMailServer({ password = undefined, port: wanted = 0, ...options } = {}) {
  const hooks = { onRecipient: (_address) => undefined, onMessage: async (_message) => undefined };
  const messages = [];
  const server = new SMTPServer({
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    authOptional: password === undefined,
    closeTimeout: 50,
    onAuth: (given, _session, done) =>
      given.username === 'office' && given.password === password
        ? done(null, { user: 'office' })
        : done(refusal(535, 'Wrong password')),
    onRcptTo: ({ address }, _session, done) => done(hooks.onRecipient(address)),
    async onData(stream, { envelope }, done) {
      const raw = await buffer(stream).catch(() => undefined);
      // Its sender was killed.
      if (!raw) return;
      const message = {
        ...(await PostalMime.parse(raw)),
        raw,
        envelope,
        recipients: envelope.rcptTo.map(({ address }) => address),
      };
      messages.push(message);
      done(await hooks.onMessage(message));
    },
    ...options,
  }).on('error', () => undefined);
  await once(server.listen(wanted, HOST), 'listening');
  const { port } = server.server.address();
  return Object.assign(hooks, {
    messages,
    port,
    to: (address) => messages.filter(({ recipients }) => recipients.includes(address)),
    /** Those with a card, in English. */
    cardsTo: (address) =>
      messages.filter(
        ({ recipients, subject }) => recipients.includes(address) && subject.startsWith('Your voting card'),
      ),
    dropConnections: () => server.connections.forEach((connection) => connection._socket.destroy()),
    settings: {
      ...{ host: HOST, port, security: 'none', user: password ? 'office' : '', password: password ?? '' },
      ...{ from: 'vote@example.org', fromName: 'Election office', dkimSelector: '', perMinute: 60_000 },
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  });
}

/** A key and a certificate that signs itself, for an IP address. */
export function certificateFor(ip) {
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' });
  const signer = forge.pki.privateKeyFromPem(key);
  const certificate = forge.pki.createCertificate();
  certificate.publicKey = forge.pki.setRsaPublicKey(signer.n, signer.e);
  certificate.serialNumber = '01';
  certificate.validity.notAfter = new Date(Date.now() + 86_400_000);
  certificate.setSubject([{ name: 'commonName', value: ip }]);
  certificate.setIssuer(certificate.subject.attributes);
  certificate.setExtensions([{ name: 'subjectAltName', altNames: [{ type: 7, ip }] }]);
  certificate.sign(signer, forge.md.sha256.create());
  return { key, cert: forge.pki.certificateToPem(certificate) };
}

const [NO_SUCH_NAME, SERVER_FAILURE] = [3, 2];

/** `zone` maps a type and a name, as in "TXT example.org", to its records, or to "fails". A test may change it. */
export async function startNameServer(zone = {}) {
  const socket = createSocket('udp4').on('message', (query, from) => {
    const { id, questions } = dns.decode(query);
    const [{ type, name }] = questions;
    const records = zone[`${type} ${name.toLowerCase()}`];
    const flags = records === 'fails' ? SERVER_FAILURE : records ? 0 : NO_SUCH_NAME;
    const answers = flags ? [] : records.map((data) => ({ type, name, data }));
    socket.send(dns.encode({ type: 'response', id, flags, questions, answers }), from.port, from.address);
  });
  await once(socket.bind(0, HOST), 'listening');
  return { zone, address: `${HOST}:${socket.address().port}`, close: () => socket.close() };
}

/** A card, as its voter reads it from the text of a message. */
export function cardIn({ text }) {
  const [startCode, confirmationCode, finalisationCode] = [
    /^ {4}(\w{5}(?:-\w{5}){4})$/m,
    /^ {4}(\w{4}(?:-\w{4}){3})$/m,
    /^ {4}(\d{4} \d{4})$/m,
  ].map((pattern) => pattern.exec(text.replaceAll('\r', ''))?.[1]);
  return {
    startCode,
    confirmationCode,
    finalisationCode: finalisationCode?.replace(' ', ''),
    returnCode: (option) => new RegExp(`^ {4}(\\d{4}) {2}${option}\\r?$`, 'm').exec(text)[1],
  };
}
