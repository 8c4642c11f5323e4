export { default } from './trees.js?worker&url'
