/**
 * The texts of pages, by surface. Vite finds each surface's files in the folders, so only pages can import this.
 * The calls are marked as pure so that a bundle takes in only the surfaces that it names.
 */
import type cardSignOn from './en/card-sign-on.ts';
import type common from './en/common.ts';
import type drafts from './en/drafts.ts';
import type newCard from './en/new-card.ts';
import type ownWeight from './en/own-weight.ts';
import type publicPages from './en/public.ts';
import type results from './en/results.ts';
import type secondFactor from './en/second-factor.ts';
import type voter from './en/voter.ts';
import type voterAudit from './en/voter-audit.ts';
import type voterLink from './en/voter-link.ts';
import type voterProxy from './en/voter-proxy.ts';
import type { ByLanguage } from './languages.ts';

/** From "./de/voter.ts" to "de". */
function byLanguage<Texts>(files: Record<string, unknown>): ByLanguage<Texts> {
  const entries = Object.entries(files).map(([path, texts]) => [path.split('/')[1], texts]);
  return Object.fromEntries(entries) as ByLanguage<Texts>;
}

export const CARD_SIGN_ON_TEXTS = /* @__PURE__ */ byLanguage<typeof cardSignOn>(
  import.meta.glob('./*/card-sign-on.ts', { eager: true, import: 'default' }),
);
export const COMMON_TEXTS = /* @__PURE__ */ byLanguage<typeof common>(
  import.meta.glob('./*/common.ts', { eager: true, import: 'default' }),
);
export const DRAFT_TEXTS = /* @__PURE__ */ byLanguage<typeof drafts>(
  import.meta.glob('./*/drafts.ts', { eager: true, import: 'default' }),
);
export const NEW_CARD_TEXTS = /* @__PURE__ */ byLanguage<typeof newCard>(
  import.meta.glob('./*/new-card.ts', { eager: true, import: 'default' }),
);
export const OWN_WEIGHT_TEXTS = /* @__PURE__ */ byLanguage<typeof ownWeight>(
  import.meta.glob('./*/own-weight.ts', { eager: true, import: 'default' }),
);
export const PUBLIC_TEXTS = /* @__PURE__ */ byLanguage<typeof publicPages>(
  import.meta.glob('./*/public.ts', { eager: true, import: 'default' }),
);
export const RESULT_TEXTS = /* @__PURE__ */ byLanguage<typeof results>(
  import.meta.glob('./*/results.ts', { eager: true, import: 'default' }),
);
export const SECOND_FACTOR_TEXTS = /* @__PURE__ */ byLanguage<typeof secondFactor>(
  import.meta.glob('./*/second-factor.ts', { eager: true, import: 'default' }),
);
export const VOTER_TEXTS = /* @__PURE__ */ byLanguage<typeof voter>(
  import.meta.glob('./*/voter.ts', { eager: true, import: 'default' }),
);
export const VOTER_AUDIT_TEXTS = /* @__PURE__ */ byLanguage<typeof voterAudit>(
  import.meta.glob('./*/voter-audit.ts', { eager: true, import: 'default' }),
);
export const VOTER_LINK_TEXTS = /* @__PURE__ */ byLanguage<typeof voterLink>(
  import.meta.glob('./*/voter-link.ts', { eager: true, import: 'default' }),
);
export const VOTER_PROXY_TEXTS = /* @__PURE__ */ byLanguage<typeof voterProxy>(
  import.meta.glob('./*/voter-proxy.ts', { eager: true, import: 'default' }),
);
