// Builds the HTML report's page, complete but for its data, so that a run has only to put the data in.
import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../src/package-root';
import { DATA_MARK, TEMPLATE_FILE } from '../../src/reports/html/packed';
import { licencesOf } from './licences';

/** The page's script, and the style sheets that it imports. */
async function bundle(): Promise<{ script: string; style: string; licences: string }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: ['src/reports/html/page/main.ts'],
    outdir: 'dist',
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome111', 'firefox115', 'safari16.4'],
    write: false,
    metafile: true,
    logLevel: 'warning',
  });
  const textOf = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))!.text.trim();
  return { script: textOf('.js'), style: textOf('.css'), licences: licencesOf(metafile) };
}

const allow = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

export async function buildPage(): Promise<void> {
  const { script, style, licences } = await bundle();
  const policy = `default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}; base-uri 'none'; form-action 'none'`;
  const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Grade report</title>
<style>${style}</style>
<script type="module">${script}</script>
</head>
<body>
<p id="undrawn">This report is drawn by its own script. If this line stays, scripts are blocked here: save the file and open it in a browser, or read summary.md beside it.</p>
${DATA_MARK}
<!-- The script holds a copy of this library.

${licences}-->
</body>
</html>
`;
  const file = join(PACKAGE_ROOT, TEMPLATE_FILE);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, page);
}
