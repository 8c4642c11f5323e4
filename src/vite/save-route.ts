import type { IncomingMessage } from 'node:http'
import { json } from 'node:stream/consumers'
import type { Connect, ResolvedConfig } from 'vite'
import { isRecord } from '../core/data.js'
import { describe, messageOf } from '../core/errors.js'
import { MAX_FILE_SIZE } from '../formats/source.js'
import { isFromThisMachine, originFault } from './origin.js'
import { Refusal } from './write-tree-file.js'

export const SAVE_ROUTE = '__picket/save'
/** Leaves room for JSON's escapes. */
const MAX_BODY = 2 * MAX_FILE_SIZE

/** What the editor posts. `base` is the hash of the text that its edit started from. */
export interface SaveRequest {
  readonly file: string
  readonly base: string
  readonly text: string
}

interface RouteOptions {
  readonly config: ResolvedConfig
  readonly allowsNetwork: boolean
  save(request: SaveRequest): void
}

/** Answers the editor's Save: with 204, or with the reason for a refusal as text. */
export function saveRoute(options: RouteOptions): Connect.NextHandleFunction {
  return async (request, response, next) => {
    // Whether the path starts with `base` depends on how the server is mounted.
    if (!request.url?.endsWith(`/${SAVE_ROUTE}`)) return next()
    try {
      checkSender(request, options)
      options.save(await readRequest(request))
      response.writeHead(204).end()
    } catch (error) {
      const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'X-Content-Type-Options': 'nosniff' }
      response.writeHead(error instanceof Refusal ? error.status : 500, headers).end(messageOf(error))
    }
  }
}

function checkSender(request: IncomingMessage, { config, allowsNetwork }: RouteOptions): void {
  if (request.method !== 'POST') throw new Refusal(405, 'a save is a POST')
  const fault = originFault(request, config.server)
  if (fault) throw new Refusal(403, fault)
  if (!allowsNetwork && !isFromThisMachine(request))
    throw new Refusal(403, "to save from another machine, or into a container, give the plugin { save: 'network' }")
}

async function readRequest(request: IncomingMessage): Promise<SaveRequest> {
  const { 'content-type': type, 'content-length': length } = request.headers
  if (type !== 'application/json') throw new Refusal(415, `a save is application/json, got ${describe(type)}`)
  // Node reads no more of a body than its stated length.
  if (length === undefined) throw new Refusal(411, 'a save states its length')
  if (Number(length) > MAX_BODY) throw new Refusal(413, `a tree file holds up to ${MAX_FILE_SIZE / 2 ** 20} MiB`)
  const data = await json(request).catch(() => undefined)
  const { file, base, text } = isRecord(data) ? data : ({} as Record<string, unknown>)
  if (typeof file !== 'string' || typeof base !== 'string' || typeof text !== 'string')
    throw new Refusal(400, 'a save is { file, base, text }, each a string')
  return { file, base, text }
}
