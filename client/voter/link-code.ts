/**
 * The secret after a link's `#`: a start code, or the code that checks a ballot. Mail programs escape the `=`, and take
 * a closing bracket or a full stop for part of the link.
 */
export function codeIn(link: string): string | undefined {
  const [, named, bare] = /#(?:(?:code|ballot)(?:=|%3d)([\w-]*)|([\w-]{20,})$)/i.exec(link) ?? [];
  return named ?? bare;
}

/** The same, for the link by which a member takes a proxy back. */
export const takeBackCodeIn = (link: string): string | undefined => /#take-back(?:=|%3d)(\w*)/i.exec(link)?.[1];
