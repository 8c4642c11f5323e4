import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import type { ResolvedConfig } from 'vite'

/**
 * Why a request is not from a page of this server, if it is not. Vite cannot be relied on for this: before 5.4.12 and
 * 6.0.9 it checks neither origins nor hosts, and later versions accept every origin on localhost.
 */
export function originFault({ headers }: IncomingMessage, server: ResolvedConfig['server']): string | undefined {
  const { origin = '', 'sec-fetch-site': site = 'same-origin' } = headers
  const page = URL.canParse(origin) ? new URL(origin) : undefined
  if (!page || page.host !== (headers.host ?? headers[':authority']) || site !== 'same-origin')
    return 'only a page that the development server itself serves may save'
  // Any site can point its own name at this machine, and its pages then have this server's origin.
  if (!isKnownHost(page.hostname, server)) return `to save from ${page.hostname}, list it in Vite's server.allowedHosts`
  return undefined
}

function isKnownHost(name: string, { host, allowedHosts }: ResolvedConfig['server']): boolean {
  if (isIP(name.replace(/^\[|\]$/g, '')) || name === host) return true
  const listed = ['.localhost', ...(Array.isArray(allowedHosts) ? allowedHosts : [])]
  return listed.some((allowed) => (allowed.startsWith('.') ? `.${name}`.endsWith(allowed) : name === allowed))
}

/** A program that is no browser can claim any origin, so by default only this machine's programs may write. */
export function isFromThisMachine({ socket: { remoteAddress = '', localAddress } }: IncomingMessage): boolean {
  return remoteAddress === localAddress || /^(::1$|(::ffff:)?127\.)/.test(remoteAddress)
}
