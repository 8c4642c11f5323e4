import { type Camera, Matrix4, type Object3D, Vector3 } from 'three'

/** As a share of the view's height at that distance: about 15 pixels' worth on a screen of 1,000. */
const BIAS = 0.015

/**
 * Draws an object a little nearer to the camera, on the same pixels, so that a floor in the same plane cannot hide it.
 * Polygon offset would do nothing for lines and points, and a fixed lift would suit only one scale of world.
 */
export function drawNearer(object: Object3D): void {
  const [shift, vector] = [new Matrix4(), new Vector3()]
  object.onBeforeRender = (_renderer, _scene, camera: Camera) => {
    const { elements } = camera.projectionMatrix
    const amount = (2 * BIAS) / Math.abs(elements[5]!)
    if (elements[15] === 0) {
      const scale = 1 - Math.min(amount, 2 * BIAS)
      vector.setFromMatrixPosition(camera.matrixWorld).multiplyScalar(1 - scale)
      shift.makeScale(scale, scale, scale).setPosition(vector)
    } else shift.makeTranslation(vector.setFromMatrixColumn(camera.matrixWorld, 2).setLength(amount))
    object.matrixWorld.multiplyMatrices(shift, object.parent!.matrixWorld)
  }
}
