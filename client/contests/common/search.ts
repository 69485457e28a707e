/** Letters that Unicode does not take apart, and how people type them on a keyboard that lacks them. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/\p{P}/gu, ' ')
    .replace(/\p{L}/gu, (letter) => PLAIN[letter] ?? letter);
}

/** Finds texts that hold every word of the query, in any order, whatever their case, accents and punctuation. */
export function matcher(query: string): (text: string) => boolean {
  const words = fold(query).split(/\s+/);
  return (text) => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
}
