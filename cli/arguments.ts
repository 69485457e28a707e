import { InvalidArgumentError } from 'commander';

/** A parser for commander: a whole number within bounds. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (!(value >= least && value <= most))
      throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
    return value;
  };
}

/** A parser for commander: an http or https address, without its last slash. */
export function webAddress(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('Expected an address such as https://vote.example.org.');
  const { username, password, search, hash } = new URL(text);
  if (username || password || search || hash)
    throw new InvalidArgumentError('Expected an address without a user name, a password, a ? or a #.');
  return text.replace(/\/+$/, '');
}

/** A parser for commander: an option that may be repeated. */
export function oneMore(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** A parser for commander: an address with no path, since the pages and their files are served from its root. */
export function siteAddress(text: string): string {
  const { origin, href } = new URL(webAddress(text));
  if (href !== `${origin}/`)
    throw new InvalidArgumentError(`Expected an address with nothing after the host: ${origin}.`);
  return origin;
}
