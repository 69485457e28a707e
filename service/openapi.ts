/** The OpenAPI document of the routes that a service has registered, from the schemas that it checks them with. */
import * as z from 'zod';
import { CSRF_HEADER } from '@tabella/shared/api/account';
import { laneOf } from '@tabella/shared/api/limits';
import {
  API_PREFIX,
  Bytes,
  DEFAULT_BODY_LIMIT,
  leastRoleOf,
  NoParams,
  Redirect,
  type Route,
} from '@tabella/shared/api/route';
import type { Api } from './api.ts';

type Json = Record<string, unknown>;

export const OPENAPI_ROUTE = {
  method: 'GET',
  path: '/openapi.json',
  access: 'anyone',
  params: NoParams,
  response: Bytes,
} as const satisfies Route;

const SECURITY_SCHEMES = {
  voter: { type: 'http', scheme: 'bearer', description: 'The session that a card has started.' },
  apiToken: { type: 'http', scheme: 'bearer', description: "The content of the server's api-token file." },
  dashboard: {
    type: 'apiKey',
    in: 'header',
    name: CSRF_HEADER,
    description: "The session's csrfToken, beside the cookie that signing in sets.",
  },
  authority: { type: 'http', scheme: 'Tabella', description: 'A request that an authority signs: see the protocol.' },
};

const SECURITY: Record<Route['access'], Json[]> = {
  anyone: [],
  voter: [{ voter: [] }],
  official: [{ apiToken: [] }, { dashboard: [] }],
  authority: [{ authority: [] }],
};

const REFUSAL = {
  description: 'A refusal. Programs branch on the code, and people read the message.',
  headers: { 'Retry-After': { description: 'Seconds to wait, with 429 and 503.', schema: { type: 'integer' } } },
  content: { 'application/json': { schema: jsonSchema(z.object({ refused: z.string(), message: z.string() })) } },
};

/** Refinements have no form in JSON Schema, so a service refuses more than this says. */
function jsonSchema(schema: z.ZodType, io: 'input' | 'output' = 'output'): Json {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

/** A schema that refers to itself needs an address in the document, so it moves to `named`. */
function contentOf(schema: z.ZodType, io: 'input' | 'output', named: Json): Json {
  if (schema === Bytes) return { '*/*': {} };
  const [json, name] = [jsonSchema(schema, io), `Recursive${Object.keys(named).length + 1}`];
  const [text, address] = [JSON.stringify(json), `#/components/schemas/${name}`];
  if (!text.includes('"$ref":"#')) return { 'application/json': { schema: json } };
  named[name] = JSON.parse(text.replaceAll('"$ref":"#', `"$ref":"${address}`));
  return { 'application/json': { schema: { $ref: address } } };
}

function parametersOf({ path, params }: Route): Json[] {
  return Object.entries(params.shape as Record<string, z.ZodType>).map(([name, schema]) => {
    const inPath = path.split('/').includes(`:${name}`);
    const required = inPath || !schema.safeParse(undefined).success;
    return { name, in: inPath ? 'path' : 'query', required, schema: jsonSchema(schema, 'input') };
  });
}

function operationOf(route: Route, named: Json, takesTwo: boolean): Json {
  const { method, path, access, body, response } = route;
  const words = path.replaceAll(':', 'by-').match(/[a-z0-9]+/gi) ?? [];
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    tags: [access],
    security: SECURITY[access],
    parameters: parametersOf(route),
    requestBody: body && { required: true, content: contentOf(body, 'input', named) },
    responses: {
      ...(response === Redirect
        ? { 303: { description: 'The browser is sent on.' } }
        : { 200: { description: 'Done.', content: contentOf(response, 'output', named) } }),
      default: { $ref: '#/components/responses/Refusal' },
    },
    'x-least-role': access === 'official' ? leastRoleOf(route) : undefined,
    'x-two-officials': takesTwo || undefined,
    'x-most-body-bytes': body && (route.limit ?? DEFAULT_BODY_LIMIT),
    'x-lane': laneOf(route),
  };
}

export function openApiDocument(
  role: string,
  { routes, takesTwoOfficials }: Pick<Api, 'routes' | 'takesTwoOfficials'>,
): Json {
  const paths: Record<string, Json> = {};
  const schemas: Json = {};
  for (const route of routes) {
    (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {})[route.method.toLowerCase()] = operationOf(
      route,
      schemas,
      takesTwoOfficials(route),
    );
  }
  return {
    openapi: '3.1.0',
    info: { title: `Tabella ${role}`, version: '1', license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: API_PREFIX }],
    paths,
    components: { schemas, securitySchemes: SECURITY_SCHEMES, responses: { Refusal: REFUSAL } },
  };
}
