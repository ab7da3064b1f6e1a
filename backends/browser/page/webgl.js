// A context, with the calls that take memory, or differ between WebGL 1 and 2.
import { heap } from "./heap.js";

const OPTIONS = { alpha: false, antialias: false, depth: false, stencil: false };

export function openWebGL(hidden) {
  const canvas = hidden
    ? Object.assign(document.createElement("canvas"), { width: 1, height: 1 })
    : window.cover.element("canvas");
  const second = canvas.getContext("webgl2", OPTIONS);
  const gl = second ?? canvas.getContext("webgl", OPTIONS);
  if (!gl) return undefined;
  const RGBA = [gl.RGBA, gl.UNSIGNED_BYTE];
  let angle = null;
  return {
    gl,
    // Extensions go with a lost context, so each new device asks again.
    describe() {
      angle = second ? null : gl.getExtension("ANGLE_instanced_arrays");
      const info = gl.getExtension("WEBGL_debug_renderer_info");
      return [
        gl.getParameter(info?.UNMASKED_VENDOR_WEBGL ?? gl.VENDOR),
        gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
        second ? "OpenGL ES 3.0 (WebGL 2)" : "OpenGL ES 2.0 (WebGL 1)",
        ...(angle ? ["GL_ANGLE_instanced_arrays"] : []),
      ];
    },
    setDivisor: (location, divisor) =>
      angle ? angle.vertexAttribDivisorANGLE(location, divisor) : gl.vertexAttribDivisor(location, divisor),
    drawInstances: (count) =>
      angle
        ? angle.drawElementsInstancedANGLE(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 0, count)
        : gl.drawElementsInstanced(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 0, count),
    fillBuffer: (target, address, length, usage) => gl.bufferData(target, heap.bytes(address, length), usage),
    patchBuffer: (offset, address, length) =>
      gl.bufferSubData(gl.ARRAY_BUFFER, offset, heap.bytes(address, length)),
    fillTexture: (width, height, address, length) =>
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA,
        width,
        height,
        0,
        ...RGBA,
        length ? heap.bytes(address, length) : null,
      ),
    patchTexture: (left, top, width, height, address, length) =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, width, height, ...RGBA, heap.bytes(address, length)),
    read: (x, y, width, height, address, length) =>
      gl.readPixels(x, y, width, height, ...RGBA, heap.bytes(address, length)),
    discard: () => gl.getExtension("WEBGL_lose_context")?.loseContext(),
  };
}
