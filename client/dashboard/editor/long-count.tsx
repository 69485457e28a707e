export function LongCount() { return null; }
