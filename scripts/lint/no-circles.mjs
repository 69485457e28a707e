// Within each folder, its files and its subfolders may not import each other in a circle. Imports of types count.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';

const NOT_SOURCE = /^(node_modules|target|testing)$|\.test\.tsx?$/;
const SPECIFIER = /(?:from|import)\s*\(?'((?:\.{1,2}|@tabella)\/[^']+)'/g;

/** @typedef {Map<string, Set<string>>} Graph */

/**
 * @param {string} root
 * @param {string} folder
 * @returns {string[]}
 */
function sourcesIn(root, folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (NOT_SOURCE.test(entry.name)) return [];
    return entry.isDirectory() ? sourcesIn(root, path) : /\.tsx?$/.test(path) ? [path] : [];
  });
}

/**
 * The two entries of their nearest common folder that an import leads from and to.
 * @param {string} file
 * @param {string} specifier
 * @returns {[string, string]}
 */
function edgeOf(file, specifier) {
  const target = specifier.startsWith('.')
    ? posix.join(posix.dirname(file), specifier)
    : `${specifier.slice('@tabella/'.length)}.ts`;
  const [from, to] = [file.split('/'), target.split('/')];
  const depth = from.findIndex((part, index) => part !== to[index]) + 1;
  return [from.slice(0, depth).join('/'), to.slice(0, depth).join('/')];
}

/**
 * @param {Iterable<[file: string, text: string]>} sources
 * @returns {Graph}
 */
export function graphOf(sources) {
  /** @type {Graph} */
  const graph = new Map();
  for (const [file, text] of sources)
    for (const [, specifier = ''] of text.matchAll(SPECIFIER)) {
      const [from, to] = edgeOf(file, specifier);
      graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  return graph;
}

/**
 * The shortest circle that this import is part of.
 * @param {Graph} graph
 * @param {string} file
 * @param {string} specifier
 * @returns {string[] | undefined}
 */
export function circleThrough(graph, file, specifier) {
  const [from, to] = edgeOf(file, specifier);
  const paths = new Map([[to, [from, to]]]);
  for (const [node, path] of paths)
    for (const next of graph.get(node) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
  return from === to ? undefined : paths.get(from);
}

/** @param {string} root */
export function projectGraph(root) {
  /** @type {string[]} */
  const workspaces = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).workspaces;
  const files = workspaces.flatMap((workspace) => sourcesIn(root, workspace));
  return graphOf(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
}

/** @type {Graph | undefined} */
let graph;

/** @type {import('eslint').Rule.RuleModule} */
export const noCircles = {
  create(context) {
    const known = (graph ??= projectGraph(context.cwd));
    const file = relative(context.cwd, context.filename).replaceAll(sep, '/');
    return {
      /** @param {import('eslint').Rule.Node & { value?: unknown }} node */
      ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration) > Literal.source'(
        node,
      ) {
        const circle = /^(\.|@tabella\/)/.test(String(node.value)) && circleThrough(known, file, String(node.value));
        if (circle) context.report({ node, message: `This import is part of a circle: ${circle.join(' > ')}` });
      },
    };
  },
};
