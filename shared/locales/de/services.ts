export { default as card } from './card.ts';
export { default as cardAudit } from './card-audit.ts';
export { default as cardLink } from './card-link.ts';
export { default as cardProxy } from './card-proxy.ts';
export { default as drafts } from './drafts.ts';
export { default as mail } from './mail.ts';
export { default as notices } from './notices.ts';
