local probe = require "lib.probe"

local STATES = {
  alpha_blend = { preset = "AlphaBlend" },
  additive = { preset = "Additive" },
  non_premultiplied = { preset = "NonPremultiplied" },
  multiply = { color_source = "DestinationColor", alpha_source = "DestinationAlpha" },
  shadow = { color_destination = "One", color_function = "ReverseSubtract" },
}

-- Gradients take source and destination through many more values than flat colours do.
for name, state in pairs(STATES) do
  case(name, { rule = state.preset and "blend.presets" or "blend.functions" }, function()
    local surface = probe.open("back_buffer", { size = { 32, 32 } })
    surface:draw("TriangleStrip", nil, {
      { -1, -1, color = { 40, 90, 200, 255 } },
      { 33, -1, color = { 220, 90, 60, 255 } },
      { -1, 33, color = { 40, 200, 200, 130 } },
      { 33, 33, color = { 220, 200, 60, 130 } },
    })
    blend(state)
    surface:draw("TriangleList", nil, {
      { 2.5, 3.5, color = { 250, 20, 20, 250 } },
      { 30.5, 3.5, color = { 20, 120, 20, 130 } },
      { 2.5, 29.5, color = { 10, 10, 60, 40 } },
    })
    surface:golden()
  end)
end
