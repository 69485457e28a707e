/** Whether only the server's own machine can reach it. */
export const isLocalAddress = (url: string): boolean =>
  /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
