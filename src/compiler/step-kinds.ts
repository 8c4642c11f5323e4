// What a step does. The commonest tests and stores have steps of their own, which need no closure.
// These are separate constants so that a bundler leaves only their numbers.
export const Return = 0
export const Jump = 1
export const IfStatusIs = 2
export const IfByteIs = 3
export const IfByteIsAtMost = 4
export const If = 5
export const SetStatus = 6
export const SetByte = 7
export const SetByteToStatusPlus = 8
export const Store = 9
export const Run = 10
export const CallCondition = 11
export const CallAction = 12
export const Call = 13
export const Routine = 14
