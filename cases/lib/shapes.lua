-- Convex polygons and line segments in XNA's pixels, as lists of { x, y }.
local shapes = {}

-- GL may snap vertices and the half-pixel shift to sixteenths of a pixel, so a pixel centre this near
-- a slanted edge has no one right answer.
local EDGE_MARGIN = 0.15

function shapes.rectangle(left, top, right, bottom)
  return { { left, top }, { right, top }, { left, bottom }, { right, bottom } }
end

function shapes.reversed(points)
  local result = {}
  for i, point in ipairs(points) do
    result[#points + 1 - i] = point
  end
  return result
end

-- How far x, y lies inside a clockwise polygon; negative outside.
function shapes.depth_inside(polygon, x, y)
  local least = math.huge
  for i, from in ipairs(polygon) do
    local to = polygon[i % #polygon + 1]
    local dx, dy = to[1] - from[1], to[2] - from[2]
    least = math.min(least, (dx * (y - from[2]) - dy * (x - from[1])) / math.sqrt(dx * dx + dy * dy))
  end
  return least
end

-- A function of (x, y) for a clockwise polygon of one colour on another.
function shapes.filled(polygon, color, ground)
  return function(x, y)
    local inside = shapes.depth_inside(polygon, x, y)
    if math.abs(inside) > EDGE_MARGIN then
      return inside > 0 and color or ground
    end
    return nil
  end
end

-- The same for level, upright or diagonal segments between pixel centres, given as pairs of points.
-- Drivers differ at the ends, which are not checked.
function shapes.stroked(ends, color, ground)
  return function(x, y)
    local result = ground
    for i = 1, #ends, 2 do
      local from, to = ends[i], ends[i + 1]
      local along = (x - from[1]) * (x - to[1]) + (y - from[2]) * (y - to[2])
      local across = (to[1] - from[1]) * (y - from[2]) - (to[2] - from[2]) * (x - from[1])
      if across == 0 and along == 0 then
        return nil
      elseif across == 0 and along < 0 then
        result = color
      end
    end
    return result
  end
end

return shapes
