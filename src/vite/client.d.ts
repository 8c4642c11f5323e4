declare module '*?tree' {
  const file: import('picket-ai/formats').TreeFile
  export default file
}
