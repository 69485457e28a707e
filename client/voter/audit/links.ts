/** Links to the checking page. What they carry is after the `#`, which a browser never sends to a server. */
export type Subject = { readonly tracker: string } | { readonly audit: string };

export function linkTo(page: string, subject: Subject): string {
  return `${page}#${new URLSearchParams(subject)}`;
}

/** Takes a link, or a tracker as someone would copy it by hand. */
export function subjectIn(text: string): Subject | undefined {
  const carried = new URLSearchParams(text.replace(/\s/g, '').split('#')[1]);
  const audit = carried.get('audit');
  if (audit) return { audit };
  const typed = (carried.get('tracker') ?? text).toLowerCase().replace(/[\s-]/g, '');
  const tracker = typed.replace(/o/g, '0').replace(/[il]/g, '1');
  return /^[0-9a-f]{64}$/.test(tracker) ? { tracker } : undefined;
}
