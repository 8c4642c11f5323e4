import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import { MAX_NESTING } from '../core/text.js'

/** Each takes a few hundred bytes once parsed, from as few as 4 of text. */
const MAX_TAGS = 2_000_000
const TOO_DEEP = `it is nested more than ${MAX_NESTING} levels deep`

/** The root element. The parser fetches no DTD, and refuses any entity but XML's own. */
export function readXml(text: string, refuse: (cause: string) => never): XmlElement {
  for (let at = text.indexOf('<'), tags = 0; at >= 0; at = text.indexOf('<', at + 1)) {
    if (++tags > MAX_TAGS) refuse(`the file holds more than ${MAX_TAGS} tags; save its layers as CSV or Base64`)
  }
  let root: XmlElement
  try {
    // The parser's own handling of Windows line ends copies the text once for each line.
    root = parseXml(text.replace(/\r\n?/g, '\n')).root!
  } catch (error) {
    // Its only other error is a full stack.
    return refuse(error instanceof XmlError ? `this is not valid XML: ${error.message.split('\n')[0]}` : TOO_DEEP)
  }
  const checkDepth = (element: XmlElement, depth: number): void => {
    if (depth > MAX_NESTING) refuse(TOO_DEEP)
    for (const child of element.children) if (child instanceof XmlElement) checkDepth(child, depth + 1)
  }
  checkDepth(root, 1)
  return root
}

/** The child elements that have one of these names. */
export function childrenOf(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return (parent?.children ?? [])
    .filter((child) => child instanceof XmlElement)
    .filter(({ name }) => names.includes(name))
}
