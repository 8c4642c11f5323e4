import { expect, test } from 'vitest'
import { picket, scratchFile } from '../support/command.js'
import { inBrowser } from './support/browser.js'

inBrowser('the scripted scene', { webgl: false }, (open) => {
  test.for([false, true])('loads its script and plays it as Node does (strict policy: %s)', async (strict) => {
    const demo = await open('scene=scripted', { strict })
    await demo.step(1)
    expect(await demo.text('#readout')).toBe('9 nodes · Success Hello!')
    await demo.step(13)
    expect(await demo.text('#sheet')).toMatch(/^selector\n.*SayHello.*Running {2}I'll turn 360 degrees!/s)
    expect(await demo.count('Turn')).toBe(1)

    const recording = await demo
      .press('#record')
      .then(() => demo.step(14))
      .then(() => demo.download('#record'))
    const { stdout, stderr } = picket('sim', 'scripted', '--input', scratchFile('input.json', recording), '--json')
    expect(JSON.parse(stdout).hash).toBe(await demo.text('#hash'))
    expect(stderr).toMatch(/^Hello!\nStop\.\n/)
  })
})
