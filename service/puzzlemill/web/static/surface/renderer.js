// All of the WebGL: a lit, two-sided sheet, and then its labels.

import { EYE, VERTEX_SIZE } from "./mesh.js";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 place;
uniform vec4 framing;
uniform bool isLabel;
out vec3 outward, toEye;
out vec2 texel;

void main() {
  const float eye = ${EYE.toFixed(2)};
  float w = 1.0 - position.z / eye;
  // A label is a little nearer than the sheet on which it lies.
  float depth = -0.5 * (position.z + (isLabel ? 0.012 : 0.0));
  gl_Position = vec4((position.xy - framing.zw * w) * framing.xy, depth, w);
  outward = isLabel ? normal : normalize(normal);
  toEye = vec3(0.0, 0.0, eye) - position;
  texel = place;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D picture;
uniform bool isLabel;
in vec3 outward, toEye;
in vec2 texel;
out vec4 colour;

void main() {
  colour = texture(picture, texel, -0.4);
  if (isLabel) return;
  vec3 normal = normalize(gl_FrontFacing ? outward : -outward);
  float lit = max(0.5 + 0.5 * dot(normal, normalize(vec3(-0.3, 0.55, 0.8))), 0.0);
  float squareOn = min(abs(dot(normal, normalize(toEye))), 1.0);
  // The back of the sheet is tinted, so a twisted seam is seen to join the front to the back.
  float greyness = 1.0 - smoothstep(0.1, 0.2, abs(colour.r - colour.b));
  vec3 tint = gl_FrontFacing ? vec3(1.0) : mix(vec3(1.0), vec3(0.89, 0.945, 1.0), greyness);
  float light = (0.7 + 0.32 * lit) * (0.72 + 0.28 * smoothstep(0.0, 0.5, squareOn));
  // Shading cannot show the shape of what is dark already, so that has a sheen instead.
  float sheen = (1.0 - colour.g) * (0.2 * pow(1.0 - squareOn, 3.0) + 0.06 * pow(lit, 16.0));
  colour.rgb = (colour.rgb * light + sheen) * tint;
}`;

export class Renderer {
  #gl;
  #uniforms;
  #textures;

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {Renderer | null} Null where the browser has no WebGL 2.
   */
  static on(canvas) {
    const gl = canvas.getContext("webgl2", { powerPreference: "low-power" });
    return gl && !gl.isContextLost() ? new Renderer(gl) : null;
  }

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    const program = gl.createProgram();
    const sources = [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]];
    for (const [type, source] of sources) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#uniforms = {
      framing: gl.getUniformLocation(program, "framing"),
      isLabel: gl.getUniformLocation(program, "isLabel"),
    };
    this.#textures = { sheet: gl.createTexture(), atlas: gl.createTexture() };
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    const bytes = Float32Array.BYTES_PER_ELEMENT;
    [[3, 0], [3, 3], [2, 6]].forEach(([size, offset], location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, VERTEX_SIZE * bytes, offset * bytes);
    });
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  }

  /** @param {import("./skin.js").Skin} skin */
  wear(skin) {
    const gl = this.#gl;
    const slanting = gl.getExtension("EXT_texture_filter_anisotropic");
    for (const [name, texture] of Object.entries(this.#textures)) {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, skin[name]);
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      if (slanting) gl.texParameterf(gl.TEXTURE_2D, slanting.TEXTURE_MAX_ANISOTROPY_EXT, 4);
    }
  }

  draw(mesh, patches, framing) {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform4fv(this.#uniforms.framing, framing);
    this.#layer(mesh, false);
    this.#layer(patches, true);
  }

  /** Give the context back at once: a browser allows a page only a few. */
  release() {
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #layer({ vertices, triangles }, isLabel) {
    const gl = this.#gl;
    for (const feature of [gl.BLEND, gl.CULL_FACE]) gl[isLabel ? "enable" : "disable"](feature);
    gl.depthMask(!isLabel);
    gl.uniform1i(this.#uniforms.isLabel, Number(isLabel));
    gl.bindTexture(gl.TEXTURE_2D, this.#textures[isLabel ? "atlas" : "sheet"]);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.DYNAMIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, triangles, gl.DYNAMIC_DRAW);
    gl.drawElements(gl.TRIANGLES, triangles.length, gl.UNSIGNED_INT, 0);
  }
}
