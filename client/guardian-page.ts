/** Builds the guardian's page: one file that holds all of its code, and may run no other. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { build, type InlineConfig, type Rolldown } from 'vite';

const digestOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The page is the same for every server, so it may call any. A worker can come only from the page's own script. */
const policyFor = (script: string, style: string): string =>
  [
    "default-src 'none'",
    `script-src ${digestOf(script)}`,
    `style-src ${digestOf(style)}`,
    'worker-src blob:',
    'connect-src https: http:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

/** `base` is the configuration that all of the client's bundles share. */
export async function buildGuardianPage(base: InlineConfig): Promise<string> {
  const { output } = (await build({
    ...base,
    // A page from disk cannot start a worker that is a module.
    worker: { ...base.worker, format: 'iife' },
    build: {
      ...base.build,
      write: false,
      cssCodeSplit: false,
      rolldownOptions: {
        ...base.build?.rolldownOptions,
        input: join(import.meta.dirname, 'guardian', 'main.tsx'),
        output: { format: 'iife' },
      },
    },
  })) as Rolldown.RolldownOutput;
  const [{ code }, sheet, ...others] = output;
  if (sheet?.type !== 'asset' || others.length > 0)
    throw new Error(
      `The guardian's page must be one script and one style sheet, not ${output.map(({ fileName }) => fileName).join(', ')}.`,
    );

  // The HTML parser would end the script elsewhere, or change a NUL. All three occur only in strings and patterns.
  const script = code.replace(/<(?=\/script|!--)/gi, '\\x3c').replaceAll('\0', '\\x00');
  const style = Buffer.from(sheet.source).toString();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="${policyFor(script, style)}" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="referrer" content="no-referrer" />
<title>Tabella</title>
<style>${style}</style>
</head>
<body>
<div id="root"><p>If this stays, the page has been changed or cut short, or JavaScript is off. Save the page again.</p></div>
<script>${script}</script>
</body>
</html>
`;
}
