/** Everything in a board's state that a step may change, as text. */
export function snapshot({ backend: _backend, ceremony: _ceremony, election, ...rest }) {
  const plain = (_, value) => (value instanceof Map || value instanceof Set ? [...value] : value);
  return JSON.stringify([election?.fingerprint, rest], (key, value) =>
    key === 'encoded' ? undefined : plain(key, value),
  );
}
