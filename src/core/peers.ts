import { PicketError } from './errors.js'

/** Awaits an entry point's import in Node, and says how to install its optional peer if that is what it lacks. */
export async function importWithPeer<Entry>(entry: string, peer: string, loading: Promise<Entry>): Promise<Entry> {
  try {
    return await loading
  } catch (error) {
    const { code, message } = error as Error & { code?: string }
    if (code !== 'ERR_MODULE_NOT_FOUND' || !message.includes(`'${peer}'`)) throw error
    throw new PicketError(`${entry} needs the package ${peer}: npm install ${peer}`)
  }
}
