// What the workers of the crowd's thread pool run.
import { serveTrees } from 'picket-ai/threads'
import { guardTree } from '../../scenes/crowd/guard.js'
import { guardFromFile } from '../../scenes/crowd/guard-file.js'

serveTrees([guardTree, guardFromFile])
