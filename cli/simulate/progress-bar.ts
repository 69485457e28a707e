export type ShowProgress = (stage: string, done: number, total: number) => void;

const WIDTH = 30;
const REDRAW_MS = { terminal: 80, log: 5000 };

/** A bar for each stage on standard error: redrawn in a terminal, and a line now and then elsewhere. */
export function progressBar(): { show: ShowProgress; end(): void } {
  const { isTTY } = process.stderr;
  let current: { stage: string; began: number; drawnAt: number; done: number; total: number } | undefined;

  function draw(last: boolean): void {
    if (!current) return;
    const { stage, began, done, total } = current;
    const filled = total === 0 ? WIDTH : Math.floor((WIDTH * Math.min(done, total)) / total);
    const seconds = ((Date.now() - began) / 1000).toFixed(1);
    const line = `${stage.padEnd(22)} [${'#'.repeat(filled)}${'.'.repeat(WIDTH - filled)}] ${done}/${total}  ${seconds} s`;
    process.stderr.write(isTTY ? `\r${line}\u001b[K${last ? '\n' : ''}` : `${line}\n`);
    current.drawnAt = Date.now();
  }

  function end(): void {
    draw(true);
    current = undefined;
  }

  const show: ShowProgress = (stage, done, total) => {
    if (current?.stage !== stage) end();
    current = { began: Date.now(), drawnAt: Date.now(), ...current, stage, done, total };
    if (Date.now() - current.drawnAt >= REDRAW_MS[isTTY ? 'terminal' : 'log']) draw(false);
  };
  return { show, end };
}
