/** The languages that have a folder here, in the order in which they are offered. */
export const LANGUAGES = ['en', 'de', 'fr', 'it', 'es'] as const;
export type KnownLanguage = (typeof LANGUAGES)[number];

export type ByLanguage<Texts> = Readonly<Record<KnownLanguage, Texts>>;

export function baseOf(tag: string): string {
  return tag.replace(/-.*/, '');
}

export const isKnownLanguage = (tag: string): tag is KnownLanguage => LANGUAGES.some((known) => known === tag);

/** The first of the tags that there are texts for ("de-CH" counts as "de"), else English. */
export function firstKnownLanguage(tags: readonly string[]): KnownLanguage {
  return tags.map(baseOf).find(isKnownLanguage) ?? 'en';
}
