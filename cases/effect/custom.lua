local assembly = require "lib.assembly"
local glsl = require "lib.glsl"
local matrix = require "lib.matrix"
local tables = require "lib.tables"
local tiles = require "lib.tiles"

local CONVENTIONS, UNIFORMS, ERRORS = "effect.custom_conventions", "effect.uniforms", "effect.custom_errors"
local APPLY = "effect.apply"

local PLAIN_VERTEX = "void main() { gl_Position = ez_Input0; }"
local PAINT = "uniform vec4 Paint; void main() { ez_Output0 = Paint; }"

local function create_paint(id, color)
  custom_effect { id = id, vertex = PLAIN_VERTEX, fragment = PAINT }
  if color then
    set_uniform { effect = id, name = "Paint", values = color }
  end
end

local function expect_fill(color)
  fill { effect = false }
  expect_pixels { color = color }
end

local function draw_clip(primitive, count, rows)
  draw_user { primitive = primitive, count = count, layout = "Position:Vector4", data = { "f32", rows } }
end

-- Edges a quarter of a pixel past XNA's centres: GL's own centres would take one row and column more.
for _, surface in ipairs { "back_buffer", "target" } do
  case("pixel_centres_on_" .. surface, { rule = CONVENTIONS }, function()
    device { size = { 8, 4 } }
    if surface == "target" then
      target { id = "canvas", size = { 8, 4 } }
      set_targets { targets = "canvas" }
    end
    clear { color = BLUE }
    create_paint("paint", { 0, 1, 0, 1 })
    apply_effect { effect = "paint" }
    draw_clip(
      "TriangleStrip",
      2,
      tables.generate(0, 3, function(i)
        local x, y, w = 1.25 + i % 2 * 3, 0.25 + i // 2, 1 + i
        return { (x / 4 - 1) * w, (1 - y / 2) * w, 0.5 * w, w }
      end)
    )
    set_targets {}
    local from = surface == "target" and "canvas" or nil
    expect_pixels { from = from, rect = { 2, 1, 3, 1 }, color = GREEN, outside = BLUE }
  end)
end

case("clip_depth", { rule = { CONVENTIONS, "depth.clip_range" } }, function()
  device { size = { 5, 1 } }
  fill { color = BLUE, depth = 0.4 }
  create_paint("paint", { 0, 1, 0, 1 })
  apply_effect { effect = "paint" }
  for x, depth in ipairs { -0.1, 0.01, 0.39, 0.41, 1.1 } do
    quad { rect = { x - 1, 0, 1, 1 }, depth = depth, effect = false }
  end
  expect_pixels { rect = { 1, 0, 2, 1 }, color = GREEN, outside = BLUE }
end)

case("matrix_order", { rule = CONVENTIONS }, function()
  tiles.start()
  glsl.apply_summing()
  set_uniform {
    effect = "summing",
    name = "Projection",
    values = matrix.multiply(matrix.translation(8, 4, 0), tiles.PROJECTION),
  }
  apply_effect { effect = "summing" }
  draw_user { primitive = "TriangleStrip", count = 2, layout = tiles.LAYOUT, data = tiles.data(1) }
  tiles.expect { { 7, tiles.color(1) } }
end)

-- The conventions hold even if the vertex stage returns early, and comments are not read as code.
case("early_return_and_comments", { rule = { CONVENTIONS, "depth.clip_range" } }, function()
  device { size = { 2, 1 } }
  clear { color = BLUE }
  custom_effect {
    id = "early",
    vertex = [[
// main() reads ez_Input0 and never ez_Input9.
void main(void) {
  gl_Position = ez_Input0;
  if (ez_Input0.w > 0.5) { return; }
  gl_Position = vec4(0.0);
}]],
    fragment = "/* ez_Output1 */ void main() { ez_Output0 = vec4(0.0, 1.0, 0.0, 1.0); } // ez_Output2",
  }
  apply_effect { effect = "early" }
  quad { rect = { 0, 0, 1, 1 }, depth = -0.5, effect = false }
  quad { rect = { 1, 0, 1, 1 }, depth = 0.5, effect = false }
  expect_pixels { rect = { 1, 0, 1, 1 }, color = GREEN, outside = BLUE }
end)

-- `term` is GLSL that gathers four of the values, which are those of `adds`.
local TYPES = {
  { declaration = "float F", values = { 7 }, term = "vec4(F)", adds = { 7, 7, 7, 7 } },
  { declaration = "vec2 V2", values = { 3, 9 }, term = "V2.xyxy", adds = { 3, 9, 3, 9 } },
  { declaration = "vec3 V3", values = { 3, 9, 5 }, term = "V3.xyzx", adds = { 3, 9, 5, 3 } },
  { declaration = "vec4 V4", values = { 3, 9, 5, 11 }, term = "V4", adds = { 3, 9, 5, 11 } },
  { declaration = "int I", values = { -6 }, term = "vec4(-I)", adds = { 6, 6, 6, 6 } },
  { declaration = "ivec2 I2", values = { 4, 13 }, term = "vec4(I2.xyxy)", adds = { 4, 13, 4, 13 } },
  { declaration = "ivec3 I3", values = { 4, 13, 8 }, term = "vec4(I3.xyzx)", adds = { 4, 13, 8, 4 } },
  { declaration = "ivec4 I4", values = { 4, 13, 8, 2 }, term = "vec4(I4)", adds = { 4, 13, 8, 2 } },
  { declaration = "bool B", values = { 1 }, term = "vec4(B)", adds = { 1, 1, 1, 1 } },
  { declaration = "bvec2 B2", values = { 0, 1 }, term = "vec4(B2.xyxy)", adds = { 0, 1, 0, 1 } },
  { declaration = "bvec3 B3", values = { 1, 0, 1 }, term = "vec4(B3.xyzx)", adds = { 1, 0, 1, 1 } },
  { declaration = "bvec4 B4", values = { 0, 1, 0, 1 }, term = "vec4(B4)", adds = { 0, 1, 0, 1 } },
  { declaration = "mat2 M2", values = { 1, 2, 3, 4 }, term = "vec4(M2[0], M2[1])", adds = { 1, 2, 3, 4 } },
  {
    declaration = "mat3 M3",
    values = { 1, 2, 3, 4, 5, 6, 7, 8, 9 },
    term = "vec4(M3[1], M3[2].z)",
    adds = { 4, 5, 6, 9 },
  },
  {
    declaration = "mat4 M4",
    values = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 },
    term = "M4[3]",
    adds = { 13, 14, 15, 16 },
  },
  {
    declaration = "float Fs[4]",
    values = { 2, 12, 6, 10 },
    term = "vec4(Fs[0], Fs[1], Fs[2], Fs[3])",
    adds = { 2, 12, 6, 10 },
  },
  {
    declaration = "vec2 Vs[3]",
    values = { 1, 2, 3, 4, 5, 6 },
    term = "vec4(Vs[0].y, Vs[1].x, Vs[2])",
    adds = { 2, 3, 5, 6 },
  },
  { declaration = "int Is[2]", values = { 5, 14 }, term = "vec4(Is[0], Is[1], Is[1], Is[0])", adds = { 5, 14, 14, 5 } },
  {
    declaration = "mat2 Ms[2]",
    values = { 1, 2, 3, 4, 5, 6, 7, 8 },
    term = "vec4(Ms[0][1], Ms[1][1])",
    adds = { 3, 4, 7, 8 },
  },
}

-- One effect holds the types and shows their sum, in steps of 1/255. The vertex stage adds them up,
-- because ES 2 promises the fragment stage too few uniforms.
local function start_typed()
  local declarations, terms = {}, {}
  for i, entry in ipairs(TYPES) do
    declarations[i], terms[i] = "uniform " .. entry.declaration .. ";\n", entry.term
  end
  device { size = { 1, 1 } }
  custom_effect {
    id = "typed",
    fragment = glsl.SHADE_FRAGMENT,
    vertex = table.concat(declarations)
      .. "varying vec4 Shade; void main() { gl_Position = ez_Input0;"
      .. " Shade = ("
      .. table.concat(terms, " + ")
      .. ") / 255.0; }",
  }
end

local function set_typed(name, values)
  set_uniform { effect = "typed", name = name, values = values }
end

local function expect_typed(color)
  apply_effect { effect = "typed" }
  expect_fill(color)
end

case("uniforms_of_every_type", { rule = UNIFORMS }, function()
  local sum = { 0, 0, 0, 0 }
  start_typed()
  expect_typed(sum)
  for _, entry in ipairs(TYPES) do
    set_typed(entry.declaration:match(" (%w+)"), entry.values)
    sum = tables.generate(1, 4, function(i)
      return sum[i] + entry.adds[i]
    end)
    expect_typed(sum)
  end
end)

case("part_of_an_array", { rule = UNIFORMS }, function()
  start_typed()
  set_typed("Fs", { 2, 12, 6, 10 })
  expect_typed { 2, 12, 6, 10 }
  set_typed("Fs", { 30, 40 })
  expect_typed { 30, 40, 6, 10 }
  set_typed("Fs", { 1, 2, 3, 4, 50, 60 })
  expect_typed { 1, 2, 3, 4 }
end)

case("bad_uniforms", { rule = ERRORS }, function()
  start_typed()
  set_typed("V4", { 3, 9, 5, 11 })
  for _, bad in ipairs {
    { "Missing", { 1 } },
    { "V", { 1 } },
    { "v4", { 1, 1, 1, 1 } },
    { "V4", { 1, 1, 1 } },
    { "F", { 1, 1 } },
    { "Vs", { 1, 1, 1 } },
  } do
    set_typed(bad[1], bad[2])
    expect_refused { error = "Argument" }
  end
  expect_typed { 3, 9, 5, 11 }
end)

case("uniform_that_the_compiler_drops", { rule = UNIFORMS }, function()
  device { size = { 1, 1 } }
  custom_effect { id = "idle", vertex = PLAIN_VERTEX, fragment = "uniform vec2 Unused;\n" .. PAINT }
  set_uniform { effect = "idle", name = "Unused", values = { 1, 2 } }
  set_uniform { effect = "idle", name = "Paint", values = { 0.2, 0.4, 0.6, 0.8 } }
  apply_effect { effect = "idle" }
  expect_fill { 51, 102, 153, 204 }
end)

case("values_wait_for_apply", { rule = APPLY }, function()
  device { size = { 1, 1 } }
  assembly.create_paint("paint", { 1, 0, 0, 1 })
  apply_effect { effect = "paint" }
  set_parameter { effect = "paint", name = "Paint", values = { 0, 1, 0, 1 } }
  expect_fill(RED)
  apply_effect { effect = "paint" }
  expect_fill(GREEN)
end)

case("uniforms_wait_for_apply", { rule = { UNIFORMS, APPLY } }, function()
  device { size = { 1, 1 } }
  create_paint("paint", { 1, 0, 0, 1 })
  apply_effect { effect = "paint" }
  set_uniform { effect = "paint", name = "Paint", values = { 0, 1, 0, 1 } }
  expect_fill(RED)
  apply_effect { effect = "paint" }
  expect_fill(GREEN)
end)

case("same_source_own_values", { rule = { APPLY, UNIFORMS } }, function()
  device { size = { 1, 1 } }
  create_paint("red", { 1, 0, 0, 1 })
  apply_effect { effect = "red" }
  expect_fill(RED)
  create_paint("unset")
  create_paint("green", { 0, 1, 0, 1 })
  expect_fill(RED)
  for _, entry in ipairs {
    { effect = "green", shown = GREEN },
    { effect = "unset", shown = TRANSPARENT },
    { effect = "red", shown = RED },
  } do
    apply_effect { effect = entry.effect }
    expect_fill(entry.shown)
  end
  dispose { resource = "green" }
  expect_fill(RED)
end)

case("passes", { rule = { UNIFORMS, APPLY, ERRORS } }, function()
  device { size = { 1, 1 } }
  custom_effect {
    id = "two",
    vertex = PLAIN_VERTEX,
    fragment = { PAINT, "uniform float Gain; uniform vec4 Paint; void main() { ez_Output0 = Paint.abgr * Gain; }" },
  }
  set_uniform { effect = "two", name = "Paint", values = { 0.2, 0.4, 0, 0.8 } }
  set_uniform { effect = "two", name = "Gain", values = { 1.25 } }
  apply_effect { effect = "two", pass = 1 }
  expect_fill { 255, 0, 127.5, 63.75 }
  apply_effect { effect = "two" }
  for _, pass in ipairs { 2, -1 } do
    apply_effect { effect = "two", pass = pass }
    expect_refused { error = "ArgumentOutOfRange" }
  end
  expect_fill { 51, 102, 0, 204 }
end)

case("stock_effects_have_one_pass_and_no_uniforms", { rule = ERRORS }, function()
  device { size = { 1, 1 } }
  basic_effect { id = "stock", diffuse = { 0, 1, 0 } }
  apply_effect { effect = "stock", pass = 1 }
  expect_refused { error = "ArgumentOutOfRange" }
  set_uniform { effect = "stock", name = "Paint", values = { 1 } }
  expect_refused { error = "InvalidOperation" }
  expect_fill(GREEN)
end)

for name, sources in
  tables.sorted {
    vertex = { vertex = "void main() { gl_Position = Undeclared; }", fragment = PAINT },
    fragment = { vertex = PLAIN_VERTEX, fragment = "void main() { ez_Output0 = Undeclared; }" },
    second_pass = { vertex = PLAIN_VERTEX, fragment = { PAINT, "void main() { ez_Output0 = Undeclared; }" } },
    link = {
      vertex = "varying vec2 Shade; void main() { gl_Position = ez_Input0; Shade = ez_Input0.xy; }",
      fragment = glsl.SHADE_FRAGMENT,
    },
  }
do
  case("broken_" .. name, { rule = ERRORS }, function()
    device { size = { 1, 1 } }
    create_paint("paint", { 0, 1, 0, 1 })
    apply_effect { effect = "paint" }
    expect_fill(GREEN)
    custom_effect(tables.merge(sources, { id = "broken" }))
    expect_refused { error = "Argument", message = name == "link" and "Shade" or "Undeclared" }
    clear { color = RED }
    expect_fill(GREEN)
  end)
end

case("misnamed_sampler", { rule = ERRORS }, function()
  device { size = { 1, 1 } }
  custom_effect {
    id = "broken",
    vertex = PLAIN_VERTEX,
    fragment = "uniform sampler2D ez_Texture16; void main() { ez_Output0 = texture2D(ez_Texture16, vec2(0.5)); }",
  }
  expect_refused { error = "Argument", message = "ez_Texture16" }
end)
