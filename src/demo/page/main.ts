import { readAddress, writeAddress } from './address.js'
import { App } from './app.js'
import { onClick } from './dom.js'
import { createHost } from './host.js'
import { clearNotice, complain } from './notice.js'
import { connectRecordControl } from './record-control.js'
import { connectSaveControls } from './save-controls.js'
import { connectSetupControls } from './setup-controls.js'
import { Stage } from './stage.js'
import { StressTest } from './stress/stress-test.js'

async function start(): Promise<void> {
  onClick('dismiss', clearNotice)
  const app = new App(...(await Promise.all([Stage.create(), createHost()])), readAddress())
  app.opener.onChoice(writeAddress)
  connectSetupControls(app)
  connectSaveControls(app)
  connectRecordControl(app)
  new StressTest(app)
}

// Not a top-level await: Pixi's lazy chunks import this one, and would wait for it for ever.
start().catch((error: unknown) => complain('The page could not start', error))
