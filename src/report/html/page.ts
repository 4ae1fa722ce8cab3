import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Mustache from 'mustache';
import { bundlePath } from '../../platform/paths.ts';

const SHELL = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src '{{{script.hash}}}'; style-src '{{{style.hash}}}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{title}}</title>
<style>{{{style.text}}}</style>
</head>
<body>
<main>{{{body}}}</main>
<script type="application/json" id="data">{{{json}}}</script>
<script>{{{script.text}}}</script>
</body>
</html>
`;

interface Asset {
  readonly text: string;
  readonly hash: string;
}

const assets = new Map<string, Asset>();

function asset(name: string): Asset {
  const known = assets.get(name);
  if (known) return known;
  const text = readFileSync(bundlePath(name), 'utf8');
  const loaded = { text, hash: `sha256-${createHash('sha256').update(text).digest('base64')}` };
  assets.set(name, loaded);
  return loaded;
}

interface Page {
  /** Names its script and its style sheet among the bundles. */
  readonly kind: 'feedback' | 'class';
  readonly title: string;
  readonly template: string;
  readonly view: object;
  /** For its script. */
  readonly data: unknown;
}

/** One file that loads nothing, and may run no script or style but its own. */
export function renderPage({ kind, title, template, view, data }: Page): string {
  return Mustache.render(SHELL, {
    title,
    script: asset(`${kind}-page.js`),
    style: asset(`${kind}-style.css`),
    body: Mustache.render(template, view),
    // Without a "<", no text can close the element or open a comment.
    json: JSON.stringify(data).replaceAll('<', '\\u003c'),
  });
}
