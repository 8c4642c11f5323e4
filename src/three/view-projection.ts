import { type Camera, Matrix4, WebGPUCoordinateSystem } from 'three'
import { refuseSetting } from '../core/settings.js'

/** These change a depth of 0 to 1, and of 1 to 0, to WebGL's -1 to 1. */
const FROM_WEBGPU = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1]
const FROM_REVERSED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 1, 1]

/** The inspector's option `viewProjection` for a camera. The function that it returns follows the camera as it moves. */
export function viewProjectionOf(camera: Camera): () => ArrayLike<number> {
  if (camera?.isCamera !== true) refuseSetting('camera', 'a camera of three.js', camera)
  const [matrix, depthRange] = [new Matrix4(), new Matrix4()]
  return () => {
    // The game may have moved it since the last render.
    camera.updateWorldMatrix(true, false)
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    if (camera.reversedDepth) matrix.premultiply(depthRange.fromArray(FROM_REVERSED))
    else if (camera.coordinateSystem === WebGPUCoordinateSystem) matrix.premultiply(depthRange.fromArray(FROM_WEBGPU))
    return matrix.elements
  }
}
