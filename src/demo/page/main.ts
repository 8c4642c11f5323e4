import { App } from './app.js'
import { onClick } from './dom.js'
import { EngineControl } from './engine/control.js'
import { EngineSelection } from './engine/selection.js'
import { Stage } from './field/stage.js'
import { dismissNotice, showError } from './notice.js'
import { connectLevelControls } from './panel/level-controls.js'
import { connectRecordControl } from './panel/record-control.js'
import { connectSaveControls } from './panel/save-controls.js'
import { connectSetupControls } from './panel/setup-controls.js'
import { connectHistory } from './run/history.js'
import { createHost } from './run/host.js'
import { readUrl } from './run/url.js'
import { StressTest } from './stress/stress-test.js'

async function start(): Promise<void> {
  onClick('dismiss', dismissNotice)
  const engines = new EngineSelection()
  const app = new App(...(await Promise.all([Stage.create(), createHost(engines)])), readUrl())
  connectHistory(app.loader)
  const engineControl = new EngineControl(app, engines)
  connectSetupControls(app)
  connectLevelControls(app)
  connectSaveControls(app)
  connectRecordControl(app)
  new StressTest(app, engineControl)
}

// Not a top-level await: Pixi's lazy chunks import this one, and would wait for it for ever.
start().catch((error: unknown) => showError('The page could not start', error))
