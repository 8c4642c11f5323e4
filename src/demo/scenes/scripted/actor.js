// An actor that says hello once, then stops and turns round, five times over.
// Under `npm start`, edit this file and the scene changes as it runs. All state is in keys, so it can drive a crowd.
const LOOKS = 5
const TICKS_TO_STOP = 3
const TICKS_TO_TURN = 5

BT.AddSelector()
const greeting = BT.AddSequence()
const lookingAround = BT.AddSequence()

BT.SetAtId(greeting)
BT.AddInvert()
BT.SetAtRelatively(0)
BT.AddCondition(function HasGreeted(bb) {
  return bb.hasGreeted
})
BT.SetAtId(greeting)
BT.AddAction(function SayHello(bb) {
  bb.doing = 'Hello'
  bb.hasGreeted = true
  print('Hello!')
  return StateSuccess
})

BT.SetAtId(lookingAround)
BT.AddCondition(function CanLookAround(bb) {
  bb.doing = 'Idle'
  if (bb.looks >= LOOKS) return false
  bb.looks++
  return true
})
BT.AddAction(function Stop(bb) {
  bb.doing = 'Stop'
  bb.stopping = (bb.stopping + 1) % TICKS_TO_STOP
  if (bb.stopping === 0) return StateSuccess
  print('Stop.')
  return StateRunning
})
BT.AddAction(function TurnRound(bb) {
  bb.doing = 'Turn'
  if (!bb.hasTurned) print("I'll turn 360 degrees!")
  bb.hasTurned = true
  bb.turning = (bb.turning + 1) % TICKS_TO_TURN
  bb.heading += 360 / TICKS_TO_TURN
  return bb.turning === 0 ? StateSuccess : StateRunning
})
