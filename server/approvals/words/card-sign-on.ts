import type { CardProvider } from '@tabella/shared/api/card-sign-on-settings';
import type { Lines } from './lines.ts';

/** It never shows the client's secret. */
export const cardProvider = ({ body: { provider } }: { body: { provider: CardProvider | null } }): Lines =>
  provider
    ? [
        `Let voters get their cards by signing on at ${provider.issuer}`,
        `As the client ${provider.clientId}. The claim “${provider.voterClaim}” must equal the roll’s ${provider.rollColumn}.`,
        'Whoever controls that provider, or can choose that claim for an account, can vote in any voter’s name.',
        'Elections that exist keep their provider, and take only a new secret.',
      ]
    : ['Turn voting by sign-on off', 'Elections that exist keep their provider.'];
