import type { Result } from './case.js'

export type Request =
  | { readonly do: 'start'; case: string; subject: number; agents: number; earlierWorlds: number }
  | { readonly do: 'attach' | 'settle' | 'turn' | 'finish' }

/** A process that holds one trial. It answers each request once, and is idle in between. */
export interface Seat {
  /** Only `finish` has a result. */
  ask(request: Request): Promise<Result | undefined>
  close(): Promise<void>
}

/** Node or a browser. */
export interface Platform {
  /** With its version. */
  readonly name: string
  openSeat(): Promise<Seat>
  close(): Promise<void>
}
