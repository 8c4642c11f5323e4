import { isScriptFile } from '../../../formats/source.js'

/** A tree's text, and the file name that tells its format. */
export interface Version {
  readonly file: string
  readonly text: string
}

export function formatOf(file: string): 'script' | 'MDSL' | 'JSON' {
  return isScriptFile(file) ? 'script' : /\.mdsl$/i.test(file) ? 'MDSL' : 'JSON'
}

export const isScript = ({ file }: Version): boolean => isScriptFile(file)
/** Scripts and MDSL cannot be shown as nodes. */
export const isTextOnly = ({ file }: Version): boolean => formatOf(file) !== 'JSON'
