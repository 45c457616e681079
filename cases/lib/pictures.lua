-- Pictures that a case both uploads and samples in Lua. A picture has an `id`, a `width`, a
-- `height` and `at(x, y)`, which gives the colour of a texel.
local pictures = {}

-- The check of a linearly filtered picture takes these two fields.
pictures.FILTER_TOLERANCE = 2
pictures.FILTER_REASON = "filter weights may have 8 bits, and each of the two blends rounds"

-- No two texels are alike and neighbours differ strongly, so any flip, shift or blur shows.
-- Each `seed` gives other colours. A `translucent` pattern also varies in alpha.
function pictures.pattern(width, height, seed, translucent)
  seed = seed or 0
  return function(x, y)
    local channels = {
      30 + 200 * x // math.max(width - 1, 1),
      45 + 180 * y // math.max(height - 1, 1),
      (x + y) % 2 == 0 and 215 or 20,
    }
    local color = {}
    for i = 1, 3 do
      color[i] = (channels[(i + seed - 1) % 3 + 1] + 5 * seed) % 256
    end
    color[4] = translucent and 70 + (37 * x + 59 * y + 11 * seed) % 170 or 255
    return color
  end
end

-- Creates a Color texture from `at`, a function or one colour, and returns its picture.
function pictures.upload(id, width, height, at)
  local texel = type(at) == "function" and at or function()
    return at
  end
  texture { id = id, size = { width, height }, data = texels(width, height, texel) }
  return { id = id, width = width, height = height, at = texel }
end

function pictures.patterned(id, width, height, seed, translucent)
  return pictures.upload(id, width, height, pictures.pattern(width, height, seed, translucent))
end

-- The texel that an address mode picks for `index`, along an axis of `size` texels.
function pictures.address(mode, index, size)
  if mode == "Wrap" then
    return index % size
  elseif mode == "Mirror" then
    return math.min(index % (2 * size), 2 * size - 1 - index % (2 * size))
  end
  return math.max(0, math.min(index, size - 1))
end

local function fetch(picture, state, x, y)
  return picture.at(
    pictures.address(state.address_u, x, picture.width),
    pictures.address(state.address_v, y, picture.height)
  )
end

function pictures.mix(a, b, amount)
  local color = {}
  for i = 1, 4 do
    color[i] = a[i] + (b[i] - a[i]) * amount
  end
  return color
end

-- Samples at x, y in texels. `state` has `linear`, `address_u` and `address_v`; without them it is
-- PointClamp. A point sample within `margin` of another texel has no one right answer and is nil.
function pictures.sample(picture, state, x, y, margin_x, margin_y)
  if state.linear then
    local left, top = math.floor(x - 0.5), math.floor(y - 0.5)
    local function row(at_y)
      return pictures.mix(fetch(picture, state, left, at_y), fetch(picture, state, left + 1, at_y), x - 0.5 - left)
    end
    return pictures.mix(row(top), row(top + 1), y - 0.5 - top)
  end
  local column, row = math.floor(x - margin_x), math.floor(y - margin_y)
  if column ~= math.floor(x + margin_x) or row ~= math.floor(y + margin_y) then
    return nil
  end
  return fetch(picture, state, column, row)
end

return pictures
